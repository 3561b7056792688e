import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { inspectAt } from '../conformance/cases.mjs';
import { memoryHost } from '../support/memory-host.mjs';
import { applyFix, fixesFor, inspectFiles, ROOT, summarise } from '../support/workspace.mjs';
import { bodyOf, budget, CODEX, codexIn, PROJECT_CONFIG, trust } from './codex-support.mjs';
import { statuses, USER_CONFIG } from './codex-support.mjs';

const DIGITS = { 'AGENTS.md': '0123456789' };
const messages = ({ findings }) => findings.map(({ message }) => message).join('\n');

test.for([
  [{ [PROJECT_CONFIG]: '' }, 'codex strong'],
  [{ 'AGENTS.override.md': '' }, 'codex strong'],
  [{ ...DIGITS, [USER_CONFIG]: '' }, 'codex weak'],
  [{ 'T.md': '', [USER_CONFIG]: 'project_doc_fallback_filenames = ["T.md"]' }, 'codex weak'],
  [{ ...DIGITS, '../.git/HEAD': '', [USER_CONFIG]: '' }, 'codex weak'],
  [DIGITS, 'openclaw assumed'],
  [{ 'SOUL.md': '', [PROJECT_CONFIG]: '' }, 'openclaw strong'],
])('detection of %j', ([files, expected]) => {
  const { harness, workspace } = inspectFiles(files);
  expect(`${harness.id} ${workspace.confidence}`).toBe(expected);
});

test('the files land in the first user message, ahead of what varies', () => {
  const { assembly, findings } = codexIn(DIGITS);
  expect(
    assembly.sections.slice(-2).map(({ kind, zone, message }) => [kind, zone, message]),
  ).toEqual([
    ['file', 'stable', 'first user message'],
    ['builtin', 'volatile', 'first user message'],
  ]);
  expect(findings).toEqual([]);
});

describe('files that are not loaded', () => {
  const fallback = { [USER_CONFIG]: 'project_doc_fallback_filenames = ["CLAUDE.md"]' };

  test.for([
    [{ ...DIGITS, 'AGENTS.override.md': '\n' }, /override.md comes first, although it is blank/],
    [{ ...DIGITS, ...fallback, 'CLAUDE.md': 'Other.' }, /^CLAUDE.md .* AGENTS.md comes first/],
    [
      { ...DIGITS, [USER_CONFIG]: trust('untrusted') },
      /"untrusted" in ~\/.codex\/config.toml/,
      'information',
    ],
    [{ ...DIGITS, [USER_CONFIG]: budget(0) }, /is 0, which turns project files off/],
    [
      { ...fallback, '../.codex/CLAUDE.md': 'Mine.' },
      /fallback names apply only in a project/,
      'information',
    ],
    [{ '.codex/AGENTS.md': 'Inside.' }, /beside .codex, not inside it/],
    [
      { [PROJECT_CONFIG]: budget(9) },
      /^project_doc_max_bytes is not applied: .* trusted/,
      'information',
    ],
    [{ 'AGENTS.md': { symlink: 'gone.md' } }, /a link to nothing/],
  ])('%j is reported', ([files, cause, severity = 'warning']) => {
    const inspection = codexIn(files);
    expect(inspection.findings).toMatchObject([{ code: 'not-loaded', severity }]);
    expect(messages(inspection)).toMatch(cause);
  });

  test.for([
    ['CLAUDE.md', '@AGENTS.md', fallback],
    ['CLAUDE.md', '0123456789', fallback],
    ['CLAUDE.md', 'Other.', {}],
    ['src/AGENTS.md', 'Below.', {}],
    ['../AGENTS.md', 'Above.', {}],
  ])('%s with %j is only listed', ([name, text, others]) => {
    const inspection = codexIn({ ...DIGITS, ...others, [name]: text });
    expect([statuses(inspection)[name], inspection.findings]).toEqual(['not-loaded', []]);
  });

  test.for(['agents.md', 'AGENT.md', 'AGENTS.md.txt'])('%s can be renamed', (name) => {
    const files = { [name]: 'Rule.' };
    const [rename] = fixesFor(codexIn(files), 'not-loaded');
    expect(bodyOf(codexIn(applyFix(files, rename)))).toBe('Rule.');
  });
});

describe('config', () => {
  test.for([
    ['a = ', /config.toml cannot be read: on line 1/],
    [budget('"3"'), /must be a whole number of bytes/],
    ['project_root_markers = ".hg"', /must be a list of strings/],
    [trust('yes'), /must be "trusted" or "untrusted"/],
    [trust('trusted') + budget(3), /Move it above the first \[table\]/],
    ['model_instructions_file = "gone.md"', /~\/.codex\/gone.md, but it does not exist/],
  ])('%j is invalid, and the rest works', ([text, cause]) => {
    const inspection = codexIn({ ...DIGITS, [USER_CONFIG]: text });
    expect(summarise(inspection)).toEqual([`${USER_CONFIG} invalid-config information`]);
    expect(messages(inspection)).toMatch(cause);
    expect(bodyOf(inspection)).toBe('0123456789');
  });

  test('an argument beats the project, which beats a profile, the user and the system', () => {
    const layers = [
      ['/etc/codex/config.toml', budget(1) + trust('trusted')],
      [USER_CONFIG, budget(2)],
      ['../.codex/work.config.toml', budget(3)],
      [PROJECT_CONFIG, budget(4)],
      [`a/${PROJECT_CONFIG}`, budget(5)],
    ];
    const sent = (count, ...args) => {
      const files = { ...DIGITS, 'a/x': '', ...Object.fromEntries(layers.slice(0, count)) };
      return bodyOf(codexIn(files, '', { args: ['exec', '-C', 'a', '-p', 'work', ...args] }))
        .length;
    };
    expect([1, 2, 3, 4, 5].map((count) => sent(count))).toEqual([1, 2, 3, 4, 5]);
    expect(sent(5, '--config=project_doc_max_bytes=6')).toBe(6);
  });

  test('trust is that of the working folder or the repository, spelt exactly', () => {
    const isSent = (folder) =>
      bodyOf(codexIn({ ...DIGITS, [USER_CONFIG]: trust('untrusted', folder) }, 'a/b')) !==
      undefined;
    const folders = [ROOT, `${ROOT}/a/b`, `${ROOT}/a`, '/home/ada', `${ROOT}/`];
    expect(folders.map(isSent)).toEqual([false, false, true, true, true]);
  });

  test('CODEX_HOME moves the home, from the environment or the option', () => {
    const [files, env] = [{ '/h/AGENTS.md': '\uFEFF Mine.\x85' }, { CODEX_HOME: '/h' }];
    expect(bodyOf(codexIn(files, '', {}, { env }))).toBe('\uFEFF Mine.');
    expect(bodyOf(codexIn(files, '', { env }))).toBe('\uFEFF Mine.');
  });

  test.for([['-p'], ['-p', '../x'], ['-C', 'gone'], ['-c', 'x']])('args %j are refused', (args) => {
    expect(() => codexIn(DIGITS, '', { args })).toThrow(/The option args is not used/);
  });

  test('only the keys of the prompt are shown, and a credential in one is found', () => {
    const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    expect(JSON.stringify(reportOf(codexIn({ [USER_CONFIG]: `t = "${key}"` })))).not.toContain(key);
    expect(summarise(codexIn({ [USER_CONFIG]: `developer_instructions = "${key}"` }))).toEqual([
      `${USER_CONFIG} secret-in-prompt information`,
    ]);
  });
});

describe('skills', () => {
  const skill = (name) => `---\nname: ${name}\ndescription: Use when: asked\n---\nSteps.\n`;

  test("each adds a line, the project's first", () => {
    const inspection = codexIn({
      '../.agents/skills/a/SKILL.md': skill('a'),
      '.agents/skills/x/y/SKILL.md': skill('z'),
      '.codex/skills/unnamed/SKILL.md': '---\r\ndescription: d\r\n---\r\n',
      '.agents/skills/off/SKILL.md': skill('off'),
      '.agents/skills/manual/SKILL.md': skill('manual'),
      '.agents/skills/manual/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
      [USER_CONFIG]: '[[skills.config]]\nname = "off"\nenabled = false\n',
    });
    expect(renderPrompt(inspection, 'whole').match(/^- .*/gm)).toEqual([
      '- `r0` = `/home/ada/agent/.codex/skills`',
      '- `r1` = `/home/ada/.agents/skills`',
      '- `r2` = `/home/ada/.codex/skills/.system`',
      '- `r3` = `/home/ada/agent/.agents/skills`',
      '- unnamed: (file: r0/unnamed/SKILL.md)',
      '- z: (file: r3/x/y/SKILL.md)',
      '- a: (file: r1/a/SKILL.md)',
    ]);
    expect(inspection.findings).toEqual([]);
  });

  test.for([
    ['SKILL.md', 'Steps.', /no front matter/],
    ['SKILL.md', '---\nname: a\n---\n', /no description/],
    ['SKILL.md', `\uFEFF${skill('a')}`, /byte order mark/],
    ['SKILL.md', skill('a'.repeat(65)), /longer than 64/],
    ['skill.md', skill('a'), /only SKILL.md/],
  ])('%s with %j is not listed', ([name, text, cause]) => {
    expect(messages(codexIn({ [`.agents/skills/a/${name}`]: text }))).toMatch(cause);
  });
});

test('a linked working folder has the chain of where it really is', () => {
  const inspection = codexIn({ ...DIGITS, 'a/x': '', '../link': { symlink: 'agent/a' } }, '', {
    cwd: '../link',
  });
  expect(renderPrompt(inspection, 'whole')).toContain(`for ${ROOT}/a\n\n<INSTRUCTIONS>\n0123`);
});

test('nothing leads out of a workspace that is not trusted', () => {
  const files = {
    '../private.md': 'Private.',
    '../skills/SKILL.md': '---\nname: Private.\ndescription: d\n---\n',
    '.agents/skills': { symlink: '../../skills' },
    'AGENTS.md': { symlink: '../private.md' },
    [PROJECT_CONFIG]: 'model_instructions_file = "~/private.md"',
    [USER_CONFIG]: trust('trusted'),
  };
  const uses = (machine) =>
    renderPrompt(codexIn(files, '', {}, machine), 'whole').match(/Private/g);
  expect(uses({})).toHaveLength(3);
  expect(uses({ untrustedRoot: ROOT })).toBeNull();
});

test('Windows paths, where case does not matter', () => {
  const files = {
    'C:\\Repo\\.git\\HEAD': '',
    'C:\\Repo\\agents.md': 'Root.',
    'C:\\Repo\\app\\AGENTS.md': 'App.',
    'C:\\Repo\\.codex\\config.toml': budget(7),
    'C:\\Users\\ada\\.codex\\config.toml': trust('trusted', 'c:\\repo'),
  };
  const host = memoryHost(files, { path: win32, home: 'C:\\Users\\ada' });
  const inspection = inspectAt(host, 'C:\\Repo\\app', CODEX);
  expect(renderPrompt(inspection, 'whole')).toContain(
    'for C:\\Repo\\app\n\n<INSTRUCTIONS>\nRoot.\n\nAp\n',
  );
  expect(inspection.findings.map(({ code }) => code)).toEqual(['near-limit', 'truncated']);
});
