import { describe, expect, test } from 'vitest';
import { completionsAt, renderPrompt, reportOf } from '../../server/src/core';
import { applyFix, fixesFor, titled } from '../support/workspace.mjs';
import {
  CONFIG,
  CORE,
  fileIn,
  inspectWith,
  installed,
  OUTSIDE,
  problemsOf,
  promptOf,
  PROMPTS,
} from './llxprt-support.mjs';

const FLASH = { provider: 'gemini', model: 'gemini-2.5-flash' };

describe('which file wins', () => {
  test('an override names what it shadows, and is no fault', () => {
    const override = `${PROMPTS}/providers/acme/core.md`;
    const inspection = inspectWith({ [CORE]: 'Base.', [override]: 'Acme.' }, { provider: 'Acme' });
    expect(fileIn(inspection, override).notes).toEqual(['provider level', 'shadows core.md']);
    expect(fileIn(inspection, CORE).exclusion.reason).toBe('providers/acme/core.md shadows it');
    expect(problemsOf(inspection)).toEqual([]);
  });

  test('a built-in that is not installed yet still beats the core of the user', () => {
    const inspection = inspectWith({ [CORE]: 'Mine.' }, FLASH);
    expect(problemsOf(inspection)).toEqual(['core.md not-loaded information']);
    expect(renderPrompt(inspection, 'whole')).toMatch(/gemini-2.5-flash\/core.md.*4,800 tokens/);
  });

  test('installed built-ins are sent from the disk, and draw no finding until edited', () => {
    const files = installed({
      'core.md': 'At {{SESSION_STARTED_AT}}.\n\nRest.',
      'tools/ls.md': 'L',
    });
    const inspection = inspectWith(files);
    expect(inspection.assembly.files.map(({ role }) => role)).toEqual(['builtin']);
    expect(renderPrompt(inspection, 'whole')).toContain('At 3/4/2026, 3:06:07 PM.');
    expect(problemsOf(inspection)).toEqual([]);
    const edited = inspectWith({ ...files, [CORE]: `${files[CORE]} More.` });
    expect(problemsOf(edited)).toEqual(['core.md volatile-in-stable information']);
  });

  test.each([
    ['providers/gemini/models/gemini-2-5-flash/core.md', true, 'spelt gemini-2.5-flash'],
    ['providers/LM Studio/core.md', true, 'spelt lm-studio'],
    ['tools/run-shell-command.md', true, 'tools/shell.md'],
    ['subagent-delegation.md', true, 'built-in text is always used'],
    ['Core.md', true, 'only core.md'],
    ['tools/shell.md', false, 'enable-tool-prompts'],
    ['env/ide-mode.md', false, 'IDE_COMPANION'],
    ['providers/openai/core.md', false, 'provider openai'],
    ['README.md', false, 'no prompt file'],
  ])('%s is not loaded, and is a fault: %s', (name, isFault, reason) => {
    const path = `${PROMPTS}/${name}`;
    const { exclusion } = fileIn(inspectWith({ [path]: 'Text.' }), path);
    expect(exclusion).toMatchObject({ isFault, reason: expect.stringContaining(reason) });
  });

  test('a silent winner is a fault, unless it was emptied to silence a built-in', () => {
    const silent = (content) => problemsOf(inspectWith({ [CORE]: content, 'x.md': 'Text.' }));
    expect(silent('')).toEqual([]);
    for (const content of [
      { symlink: '/home/ada/agent/x.md' },
      Buffer.from('caf\xe9', 'latin1'),
      'x'.repeat(10 * 2 ** 20 + 1),
    ]) {
      expect(silent(content)).toEqual(['core.md not-loaded information']);
    }
  });

  test('the older folder names the one that is read, and an option reads it', () => {
    const old = '../.llxprt/prompts';
    const files = { ...installed({ 'env/sandbox.md': 'Stock.' }, old), [`${old}/core.md`]: 'Old.' };
    const { findings } = inspectWith(files);
    expect(findings.map(({ message }) => message)).toEqual([
      '~/.llxprt/prompts/core.md is not loaded: LLxprt Code reads prompt files only from /home/ada/.config/llxprt-code/prompts.',
    ]);
    expect(problemsOf(inspectWith({ ...files, [CORE]: 'Old.' }))).toEqual([]);
    expect(promptOf(files, { promptsDir: '~/.llxprt/prompts' })).toContain('\n\nOld.\n\n');
  });
});

describe('variables', () => {
  test('an unknown name is reported where it was typed, and corrected', () => {
    const files = { [CORE]: '###   Title\r\n- **You**:are {{ MODLE }}, ${{ x.y }}\r\n' };
    const inspection = inspectWith(files, { model: 'm1' });
    const marked = inspection.findings.map(({ span }) => files[CORE].slice(span.start, span.end));
    expect(marked).toEqual(['{{ MODLE }}', '{{ x.y }}']);
    expect(inspection.findings[1].message).not.toContain('Did you mean');
    const fixed = applyFix(files, titled(fixesFor(inspection, 'unknown-variable'), 'Change'));
    expect(promptOf(fixed, { model: 'm1' })).toContain('# Title\n- You: are m1, $\n');
  });

  test('a name that every object has prints JavaScript', () => {
    expect(promptOf({ [CORE]: '{{constructor}}' })).toContain(
      'function Object() { [native code] }',
    );
  });

  test('completion gives each value and how often it changes', () => {
    const completions = completionsAt(fileIn(inspectWith({ [CORE]: 'On {{' }), CORE), 5);
    expect(completions.find(({ name }) => name === 'CURRENT_DATE')).toMatchObject({
      value: 'Wednesday, March 4, 2026',
      changes: expect.stringContaining('every day'),
    });
  });

  test('a subagent has its own mode and cannot delegate', () => {
    const files = {
      ...installed({}),
      [`${CONFIG}/subagents/reviewer.json`]: '{}',
      [CORE]: '{{INTERACTION_MODE_LABEL}} <{{SUBAGENT_DELEGATION}}>',
    };
    expect(promptOf(files)).toMatch(/an interactive <\[.*about 360 tokens\]>/);
    expect(promptOf(files, { ephemeral: { 'subagents.async.enabled': false } })).toContain('150');
    expect(promptOf(files, {}, { session: 'subagent' })).toContain('a subagent <>');
  });

  test('a long FOLDER_STRUCTURE shrinks to twenty entries', () => {
    const many = Array.from({ length: 45 }, (_, n) => [`f${n + 10}`, '']);
    const files = { ...Object.fromEntries(many), [CORE]: '{{FOLDER_STRUCTURE}}' };
    const inspection = inspectWith(files, { ephemeral: { 'include-folder-structure': true } });
    const { text } = reportOf(inspection).sections.find(({ title }) => title === 'core.md');
    expect(text).toMatch(/├───f29\n└───\.\.\. .*26 more entries/);
  });
});

describe('a clock early in the prompt', () => {
  const EARLY = '# Rules\r\n\r\nIt is {{CURRENT_TIME}}.\r\n\r\nBe brief.\r\n';
  const fixTitled = (files, title) =>
    titled(fixesFor(inspectWith(files), 'volatile-in-stable'), title);

  test.each([
    ['# Rules\n\n## As of {{CURRENT_TIME}}\n\nBe brief.\n', 1],
    [`{{CURRENT_TIME}} is the time. ${'Be brief. '.repeat(30)}\n`, 1],
    ['Be brief.\n\nIt is {{CURRENT_TIME}} on this machine.\n', 0],
  ])('%j has %i', (text, count) => {
    expect(problemsOf(inspectWith({ [CORE]: text }))).toHaveLength(count);
  });

  test('moves to the end of its file, and is then no finding', () => {
    const files = { [CORE]: EARLY };
    expect(problemsOf(inspectWith(files))).toEqual(['core.md volatile-in-stable information']);
    const fixed = applyFix(files, fixTitled(files, 'Move'));
    expect(fixed[CORE]).toBe(
      '# Rules\r\n\r\nBe brief.\r\n\r\n## Other notes\r\n\r\nIt is {{CURRENT_TIME}}.\r\n',
    );
    expect(problemsOf(inspectWith(fixed))).toEqual([]);
  });

  test('moves to the last file of the user, saying when that is sent', () => {
    const files = { [CORE]: `${EARLY}\r\nOn {{CURRENT_DATE}}.\r\n`, [OUTSIDE]: 'Take care.' };
    const fix = fixTitled(files, 'Move');
    expect(fix.title).toBe(
      'Move to the end of env/outside-of-sandbox.md (sent only outside a sandbox)',
    );
    const once = applyFix(files, fix);
    expect(problemsOf(inspectWith(applyFix(once, fixTitled(once, 'Move'))))).toEqual([]);
  });

  test('is not moved to where it would be filled in differently', () => {
    const files = { [CORE]: EARLY, [OUTSIDE]: 'An open {{ brace' };
    expect(
      fixTitled({ ...files, [CORE]: 'Rule.\n\nEnd }} {{CURRENT_TIME}}\n' }, 'Move').disabled,
    ).toMatch(/same text/);
  });

  test("the vendor's swap says what it gains, and leaves the finding", () => {
    const files = { [CORE]: EARLY };
    const fix = fixTitled(files, 'Use {{SESSION_STARTED_AT}}');
    expect(fix.title).toContain('still changes at every launch');
    const fixed = applyFix(files, fix);
    expect(fixed[CORE]).toContain('It is {{SESSION_STARTED_AT}}.');
    expect(fixTitled(fixed, 'Use')).toBeUndefined();
    expect(fixTitled(fixed, 'Move').changes).toHaveLength(1);
  });
});
