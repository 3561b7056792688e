import { expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { expand, hostForCase, inspectAt, readCases } from './cases.mjs';

/** A clipped description holds its file's path, so the project's is as long as when recorded. */
const BASE = '/ab';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

/** The placeholder's title for each recorded run of prose whose name does not give it away. */
const TITLES = {
  memory_persistent: 'MEMORY, persistent',
  file_system: 'FILE_SYSTEM_GUIDELINES',
  problem_solving: 'PROBLEM_SOLVING_WORKFLOW',
  risk_cli: 'SECURITY_RISK_ASSESSMENT, command line',
  risk_sandbox: 'SECURITY_RISK_ASSESSMENT, sandbox',
  browser: 'BROWSER_TOOLS',
  important_claude: 'IMPORTANT, Claude',
  important_gpt5: 'IMPORTANT, GPT-5',
  planning: 'Planning',
  repo_intro: 'REPO_CONTEXT',
  memory_intro: 'MEMORY_CONTEXT',
  skills_intro: 'SKILLS',
  secrets_intro: 'CUSTOM_SECRETS',
  datetime_lead: 'CURRENT_DATETIME',
  clip_notice: 'Clip notice',
};

const recordedBlock = (block) =>
  (expand(block) ?? '').replace(
    /\{\{BUILTIN:(\w+):\d+\}\}/g,
    (_, name) => `«${TITLES[name] ?? name.toUpperCase()}»`,
  );

const renderedBlock = (inspection, zone) =>
  renderPrompt(inspection, zone).replace(
    /\[OpenHands built-in, not shown: (.*?), about [\d,]+ tokens\]/g,
    '«$1»',
  );

function placementOf({ role, status, exclusion, notes }) {
  if (status !== 'not-loaded') {
    return role === 'listed' ? 'catalogue' : notes?.includes('always on') && 'repo_context';
  }
  if (exclusion.reason.startsWith('disable-model-invocation')) return 'hidden';
  if (exclusion.isDeferred) return 'path_rule';
  return /^it is for \w+ models/.test(exclusion.reason) && 'model_gated';
}

test.each(readCases('openhands/cases.json', PLACES))('$name', ({ files, options, expected }) => {
  const { working_dir: workingDir, ...rest } = options;
  const host = hostForCase(BASE, { ...files, 'project/.keep': '' });
  const root = `${BASE}/${workingDir}`;
  const inspection = inspectAt(host, root, { harness: 'openhands', options: rest });

  expect(renderedBlock(inspection, 'stable')).toBe(recordedBlock(expected.static));
  expect(renderedBlock(inspection, 'volatile')).toBe(recordedBlock(expected.dynamic));
  if (expected.fingerprint) {
    expect(reportOf(inspection).totals.fingerprint).toBe(expected.fingerprint);
  }

  const placed = inspection.assembly.files.filter(placementOf);
  expect(Object.fromEntries(placed.map((file) => [file.path, placementOf(file)]))).toEqual(
    Object.fromEntries(expected.skills.map(({ source, placement }) => [source, placement])),
  );
});
