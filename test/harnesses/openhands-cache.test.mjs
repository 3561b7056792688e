import { describe, expect, test } from 'vitest';
import { distinct } from '../../server/src/core';
import {
  applyFix,
  fixesFor,
  inspectFiles,
  movesOf,
  numbered,
  STAMP,
  summarise,
  titled,
} from '../support/workspace.mjs';
import {
  dynamicOf,
  inspectWith,
  PROJECT_FILE,
  projectFile,
  SOUL,
  staticOf,
} from './openhands-support.mjs';

const MOVE = 'Move below the cache boundary';
const PROMPT = `You check "invoices" ☕.\n\n${STAMP}\n\nBe brief.\n`;
const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;

const moveIn = (inspection, code = 'volatile-in-stable') =>
  titled(distinct(fixesFor(inspection, code)), MOVE);

describe('in the static block', () => {
  test.each([
    STAMP,
    '- **User email:** ada@lovelace.dev',
    'You are helping Ada (ada@lovelace.dev).',
    "The user's name is Ada Lovelace.",
    'Display name: Zoë Ng',
    'User: Ada Lovelace',
    'You are helping Ada Lovelace.',
    'The repository is at /workspace/acme.',
    'Work in /workspace/project.',
    'Date: 2026-12-25',
    'Organization: Acme Corp',
    'Sandbox ID: sb-93af21',
    'Repository: https://github.com/acme/billing',
    'You are working on git@git.acme.dev:pay/billing.git today.',
    'Your working directory is `/workspace/billing`.',
    'Notes are in C:\\Users\\ada\\notes.',
  ])('%j is flagged once, in a file or inline', (line) => {
    const flagged = (files, options) =>
      inspectWith(files, options).findings.filter(({ code }) => code === 'volatile-in-stable');
    expect(flagged({ [SOUL]: line })).toHaveLength(1);
    expect(flagged({}, { system_prompt: line })).toHaveLength(1);
    expect(flagged({ 'AGENTS.md': line }, { system_message_suffix: line })).toEqual([]);
  });

  test.each([
    'Send the user to support@acme.dev for refunds.',
    'Escalate outages to jane@acme.dev.',
    'Your name is Wren.',
    'User: Hello There',
    'You are helping Python Developers.',
    'Work in /tmp when you need scratch files.',
    'Release date: 2024-01-05',
    'Display name: Always use the one in the ticket',
    'Ask for the user id before you start.',
    'Follow the guide at https://github.com/google/styleguide.',
    'Never write to /etc or /home/ada.',
    'Use absolute paths, e.g. /Users/ada/app.',
    'The working directory is given in the first message.',
    'The route /home/feed is public.',
    '```\nWorking directory: /srv/app\n```',
  ])('%j is not', (text) => expect(inspectWith({ [SOUL]: text }).findings).toEqual([]));

  test('an inline finding marks its own text in the JSON, and never repeats a secret', () => {
    const files = projectFile({ system_prompt: PROMPT, system_message_suffix: `Use\n${TOKEN}` });
    const found = inspectFiles(files).findings.filter(({ severity }) => severity === 'warning');
    const marked = found.map(({ span }) => files[PROJECT_FILE].slice(span.start, span.end));
    expect(marked).toEqual([STAMP, TOKEN]);
    expect(JSON.stringify(found)).not.toContain(TOKEN);
  });
});

describe('moving to the suffix', () => {
  const sources = {
    'a file': { system_prompt_file: 'prompt.md' },
    'an option': { system_prompt: PROMPT },
    'a keyword argument': { system_prompt_kwargs: { soul_content: PROMPT } },
  };
  const suffixes = {
    none: {},
    'a file': { system_message_suffix_file: 'extra.md' },
    'an option': { system_message_suffix: 'Extra.' },
  };
  const pairs = Object.keys(sources).flatMap((from) =>
    Object.keys(suffixes).map((to) => [from, to]),
  );

  test.each(pairs)('from %s to %s clears the finding and loses nothing', (from, to) => {
    const files = {
      'prompt.md': PROMPT,
      'extra.md': 'Extra.\r\n',
      ...projectFile({ ...sources[from], ...suffixes[to] }),
    };
    const fix = moveIn(inspectFiles(files));
    const fixed = applyFix(files, fix);
    const after = inspectFiles(fixed);
    expect(fix.grade).toBe('unsafe');
    expect(staticOf(after)).toContain('You check "invoices" ☕.\n\nBe brief.\n');
    expect(dynamicOf(after)).toContain(STAMP);
    expect(dynamicOf(after).includes('Extra.')).toBe(to !== 'none');
    expect(fixed['extra.md']).not.toMatch(/(?<!\r)\n/);
    expect(after.findings.filter(({ severity }) => severity !== 'information')).toEqual([]);
  });

  test('from SOUL.md says who loses it, and keeps the assumed profile', () => {
    const files = { [SOUL]: PROMPT, '.openhands/setup.sh': '', 'AGENTS.md': 'Rules.' };
    const fix = moveIn(inspectFiles(files));
    expect(fix).toMatchObject({
      title: expect.stringContaining('other projects'),
      grade: 'manual',
    });
    const fixed = applyFix(files, fix);
    expect(fixed['.openhands/suffix.md']).toContain(STAMP);
    expect(dynamicOf(inspectFiles(fixed))).toMatch(/Rules\.[^]*Last updated/);
  });

  test('says that a secret is still sent', () => {
    const files = projectFile({ system_prompt: `Be brief.\n\nUse ${TOKEN}.` });
    const fix = moveIn(inspectFiles(files), 'secret-in-prompt');
    expect(fix.title).toContain('still gets it');
    expect(staticOf(inspectFiles(applyFix(files, fix)))).not.toContain(TOKEN);
  });

  test.each([
    [{}, { system_prompt: PROMPT }],
    [{ [SOUL]: PROMPT }, { system_message_suffix: 'Extra.' }],
  ])('is disabled for text that a flag gives (%#)', (files, options) => {
    expect(moveIn(inspectWith(files, options)).disabled).toContain('set by a flag');
  });
});

describe('turning text into a skill', () => {
  const text = 'Be brief.\r\n\r\n## Déploy: "prod"\r\n\r\n1. Tag.\r\n2. Push.\r\n';
  const turn = (files, userConfig) =>
    titled(movesOf(files, 'prompt.md', '## Déploy', userConfig), 'Turn into a skill');
  const files = { 'prompt.md': text, ...projectFile({ system_prompt_file: 'prompt.md' }) };

  test('lists it, and says that it turns the loader on', () => {
    const fix = turn(files);
    const fixed = applyFix(files, fix);
    const after = inspectFiles(fixed);
    expect(fix.title).toContain('turns on load_project_skills');
    expect(fixed['.agents/skills/deploy-prod/SKILL.md']).toContain('1. Tag.\r\n2. Push.\r\n');
    expect(staticOf(after)).toBe('Be brief.\n');
    expect(dynamicOf(after)).toContain('<name>deploy-prod</name>');
  });

  test.each(['system_prompt', 'system_prompt_file'])(
    'is offered for a long procedure in %s',
    (name) => {
      const prompt = `Be brief.\n\n## Release\n\n${numbered(6, (n) => `${n}. Step.\n`)}`;
      const before = {
        'prompt.md': prompt,
        ...projectFile({ [name]: name.endsWith('file') ? 'prompt.md' : prompt }),
      };
      const fixed = applyFix(
        before,
        titled(fixesFor(inspectFiles(before), 'preset-replaced'), 'Turn into'),
      );
      expect(staticOf(inspectFiles(fixed))).toBe('Be brief.\n');
      expect(fixed['.agents/skills/release/SKILL.md']).toContain('6. Step.');
      expect(dynamicOf(inspectFiles(fixed))).toContain('<name>release</name>');
    },
  );

  test('is disabled where the skill would not load', () => {
    expect(turn(files, { options: { load_project_skills: false } }).disabled).toContain('is off');
    const spoiled = { ...files, '.agents/skills/bad.md': '---\ndescription: yes\n---\n' };
    expect(turn(spoiled).disabled).toContain('every skill in that folder');
  });
});

test('memory that is cut can move to a file beside it', () => {
  const files = { '.openhands/memory/MEMORY.md': numbered(400, (n) => `- A fact, number ${n}.\n`) };
  const options = { load_memory: true };
  const fix = titled(fixesFor(inspectWith(files, options), 'truncated'), 'Move out of the prompt');
  expect(summarise(inspectWith(applyFix(files, fix), options))).toEqual([]);
});
