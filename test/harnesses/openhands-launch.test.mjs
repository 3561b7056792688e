import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  confidenceIn,
  fixesFor,
  inspectAt,
  inspectFiles,
  numbered,
  pathOf,
  ROOT,
  summarise,
  titled,
} from '../support/workspace.mjs';
import { dynamicOf, fileNamed, inspectWith, SOUL, staticOf } from './openhands-support.mjs';

const MEMORY = '.openhands/memory/MEMORY.md';

describe('detection', () => {
  const confidenceOf = (files, root = ROOT) => confidenceIn('openhands', files, root);

  test.each([
    [{ '.openhands/setup.sh': '' }, 'strong'],
    [{ [SOUL]: '', 'AGENTS.md': '' }, 'weak'],
    [{ [SOUL]: '', 'README.md': '' }, undefined],
    [{ 'AGENTS.md': '' }, undefined],
  ])('%j is %s', (files, confidence) => expect(confidenceOf(files)).toBe(confidence));

  test("OpenHands's own folder is a workspace, and the home folder is not", () => {
    expect(confidenceOf({ [SOUL]: '' }, pathOf('../.openhands'))).toBe('strong');
    expect(confidenceOf({ [SOUL]: '' }, pathOf('..'))).toBeUndefined();
  });

  test('assumes a profile until the user chooses', () => {
    const files = { '.openhands/setup.sh': '', 'AGENTS.md': 'Rules.' };
    const detected = inspectFiles(files);
    expect(dynamicOf(detected)).toContain('Rules.');
    expect(detected.assembly.caveats[0]).toContain('agent profile is assumed');
    const chosen = inspectFiles(files, { harness: 'openhands' });
    expect(fileNamed(chosen, 'AGENTS.md').exclusion.reason).toContain('load_project_skills');
    expect(detected.findings).toEqual([]);
    expect(dynamicOf(inspectFiles(files, { options: { model: 'gpt-5.1' } }))).toContain('Rules.');
  });

  test('says once that the SDK loads nothing by default, unless that was asked for', () => {
    const files = { 'AGENTS.md': 'Rules.', 'CLAUDE.md': 'More.' };
    const userConfig = { harness: 'openhands' };
    const chosen = inspectFiles(files, userConfig);
    expect(summarise(chosen)).toEqual(['AGENTS.md not-loaded information']);
    const fixed = applyFix(files, titled(fixesFor(chosen, 'not-loaded'), 'Turn on'));
    expect(dynamicOf(inspectFiles(fixed, userConfig))).toContain('Rules.');
    expect(inspectWith(files, { load_project_skills: false }).findings).toEqual([]);
  });
});

describe('the static block', () => {
  test('has a fingerprint for each variant of the hidden text', () => {
    const variants = [
      {},
      { load_memory: true },
      { system_prompt_kwargs: { cli_mode: false } },
      { model: 'gemini-2.5-pro' },
      { model: 'gpt-5.1' },
      { model: 'gpt-5.1-codex' },
      { model: 'proxy/house', model_canonical_name: 'claude-opus' },
      { agent_type: 'plan' },
      { security_policy_filename: '' },
    ];
    const prints = variants.map((each) => reportOf(inspectWith({}, each)).totals.fingerprint);
    expect(new Set(prints).size).toBe(variants.length);
  });

  test('is the same from a file as inline, and says what it displaces', () => {
    const files = { 'prompt.md': ' One.\r\nTwo.\r\n', [SOUL]: 'Wren.' };
    const inspection = inspectWith(files, { system_prompt_file: 'prompt.md' });
    expect(staticOf(inspection)).toBe(' One.\nTwo.\n');
    expect(summarise(inspection)).toEqual(['prompt.md preset-replaced information']);
    expect(inspection.findings[0].message).toContain('~/.openhands/SOUL.md');
    expect(staticOf(inspectWith(files, { system_prompt: '' }))).toBe('');
  });

  test('shows a custom template only when it has no template syntax', () => {
    const using = (text) =>
      staticOf(inspectWith({ 'own.j2': text }, { system_prompt_filename: 'own.j2' }));
    expect(using('\nPlain.\n')).toBe('Plain.');
    expect(using('{{ name }}')).toContain('not rendered');
    expect(using('{{ name }}')).not.toBe(using('{{ other }}'));
  });

  test.each([
    { system_prompt_file: 'absent.md' },
    { system_prompt: 'Text.', system_prompt_filename: 'system_prompt_planning.j2' },
    { system_message_suffix: 'Text.', system_message_suffix_file: 'suffix.md' },
    { working_dir: 'absent' },
    { agent_profile: 'absent' },
  ])('%j is invalid, and the rest still works', (options) => {
    const inspection = inspectWith({ 'AGENTS.md': 'Rules.', 'suffix.md': '' }, options);
    expect(inspection.findings.filter(({ code }) => code === 'invalid-config')).toHaveLength(1);
    expect(dynamicOf(inspection)).toContain('Rules.');
  });

  test("on Windows names that system's shell in a policy", () => {
    const files = {
      'C:\\app\\policy.md': 'No bash in the terminal.',
      'C:\\app\\.agents\\skills\\team\\style.md': 'Tabs.',
    };
    const options = { security_policy_filename: 'policy.md', load_project_skills: true };
    const host = memoryHost(files, { path: win32, home: 'C:\\Users\\ada' });
    const inspection = inspectAt(host, 'C:\\app', { harness: 'openhands', options });
    expect(staticOf(inspection)).toContain('No powershell in the execute_powershell.');
    expect(dynamicOf(inspection)).toContain('[team/style]');
  });
});

describe('the dynamic block', () => {
  test('of an ACP agent is not gated, and its system_prompt is ignored', () => {
    const options = { agent_type: 'acp', model: 'gpt-5', system_prompt: 'Ignored.' };
    const inspection = inspectWith({ 'CLAUDE.md': 'Kept.' }, options);
    expect(dynamicOf(inspection)).toContain('Kept.');
    expect(staticOf(inspection)).not.toContain('Ignored.');
    expect(summarise(inspection)).toEqual(['.prompt-inspector.json not-loaded warning']);
  });

  test("takes a profile's suffix and disabled skills, and the local time", () => {
    const profile = { system_message_suffix: ' Be brief. ', disabled_skills: ['claude'] };
    const inspection = inspectFiles(
      {
        '../.openhands/agent-profiles/work.json': JSON.stringify(profile),
        'AGENTS.md': 'Rules.',
        'CLAUDE.md': 'Off.',
      },
      { harness: 'openhands', options: { agent_profile: 'work' } },
      { now: new Date(2026, 0, 5, 7, 8, 9) },
    );
    expect(dynamicOf(inspection)).toMatch(/Rules\.[^]*\n\nBe brief\.\n\n[^]*\]2026-01-05T07:08\n/);
    expect(dynamicOf(inspection)).not.toContain('Off.');
  });

  test('cuts both memories from the top, and says exactly where', () => {
    const text = numbered(400, (n) => `- Fact number ${n}.\r\n`);
    const files = { [`../${MEMORY}`]: 'x'.repeat(7000), [MEMORY]: text };
    const inspection = inspectWith(files, { load_memory: true });
    const [user, project] = inspection.findings;
    expect(user.faded).toEqual([{ start: 0, end: 7000 }]);
    const kept = text.slice(project.span.end).replaceAll('\r', '').trimEnd();
    expect(dynamicOf(inspection)).toContain(`truncated]\n${kept}\n</MEMORY_CONTEXT>`);
    // Each has half of the 5,905 that the headers leave, and the notice takes 27 of that.
    expect(kept).toHaveLength(19 * Math.floor((2952 - 26) / 19) - 1);
  });
});
