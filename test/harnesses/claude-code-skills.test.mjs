import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { diagnosticsOf } from '../../server/src/core/engine/diagnostics';
import { fixesFor, fixFiles, ROOT, summarise, titled } from '../support/workspace.mjs';
import {
  GRAFT,
  TASTER,
  SETTINGS,
  REPOSITORY,
  SMALL_WINDOW,
  skill,
  many,
  claude,
  entries,
  fileOf,
  fadedIn,
  fixed,
} from './claude-code-skills-support.mjs';

test('a healthy repository has no finding', () => {
  const inspection = claude({
    [GRAFT]: skill('Grafts: apples and pears.', 'argument-hint: [tree] [year]\n'),
    '.claude/skills/graft/examples/old/SKILL.md': skill('An example.'),
    '.claude/skills/plain/SKILL.md': '# Prunes\n',
    '.claude/skills/remark/SKILL.md': skill('Waters the beds. # keep this short'),
    '.claude/skills/manual/SKILL.md': skill('Fells #2', 'disable-model-invocation: true\n'),
    '.claude/skills/README.md': '# Our skills\n',
    '.claude/skills/shared-notes.md': 'Words that the skills share.\n',
    '.claude/skills/_archive/old/SKILL.md': skill('Retired.'),
    '.claude/skills/kit/.claude-plugin/plugin.json': '{}',
    '.claude/skills/kit/skills/a/SKILL.md': skill('In a plugin.'),
    '.claude/commands/rake.md': 'Rake $ARGUMENTS.\n\n---\n\nThen rest.\n',
    [TASTER]: skill('Tastes.', 'name: taster\nskills: [graft, from-a-plugin]\n'),
    '.claude/agents/README.md': '# Our subagents\n',
    '.claude/agents/shared/tone.md': 'Be kind.\n',
    '../.claude/skills/plain/SKILL.md': '# Prunes\n',
  });
  expect(summarise(inspection)).toEqual([]);
  expect(entries(inspection)).toHaveLength(5);
});

describe('a skill in the wrong place', () => {
  test.for([
    ['.claude/skills/graft.md', 'Move to graft/SKILL.md'],
    ['.claude/skills/trees/graft/SKILL.md', 'Move to graft/SKILL.md'],
    ['.claude/skills/graft/skill.md', 'Rename to SKILL.md'],
    ['.claude/skills/graft/SKILLS.md', 'Rename to SKILL.md'],
  ])('%s is reported, and listed after "%s"', ([name, title]) => {
    const files = { [name]: skill('Grafts.') };
    expect(summarise(claude(files))).toEqual([`${name} not-loaded warning`]);
    const after = fixed(files, 'not-loaded', title);
    expect(after).toEqual({ [GRAFT]: files[name] });
    expect(entries(claude(after))).toEqual(['- graft: Grafts.']);
  });

  test.for([
    ['.claude/skills/trees/graft/run.sh', /whole folder/],
    [GRAFT, /already/],
  ])('is not moved when there is a %s', ([other, reason]) => {
    const files = { '.claude/skills/trees/graft/SKILL.md': skill('Grafts.'), [other]: 'Other.' };
    expect(titled(fixesFor(claude(files), 'not-loaded'), 'Move').disabled).toMatch(reason);
  });

  test('several with one cause are one diagnostic, and are all moved', () => {
    const files = { '.claude/skills/a.md': skill('A.'), '.claude/skills/b.md': skill('B.') };
    expect(diagnosticsOf([claude(files)])).toHaveLength(1);
    const { after } = fixFiles({ ...REPOSITORY, ...files }, { harness: 'claude-code' });
    expect(entries(claude(after))).toEqual(['- a: A.', '- b: B.']);
  });
});

describe('front matter that is read otherwise than it was meant', () => {
  test.for([
    [skill('Grafts a tree\nfor good.'), 'Repair', '- graft: Grafts a tree for good.'],
    [`\n${skill('Grafts.')}`, 'Repair', '- graft: Grafts.'],
    [`<!-- made -->\n${skill('Grafts.')}`, 'Repair', '- graft: Grafts.'],
    ['---\ndescription: Grafts.\n\nDo it.\n', 'Repair', '- graft: Grafts.'],
    [skill('[apples, pears]'), 'Repair', '- graft: [apples, pears]'],
    [skill('Grafts row #12 "first"'), 'Put it in quotes', '- graft: Grafts row #12 "first"'],
    [skill('Row #1').replaceAll('\n', '\r\n'), 'Put it in quotes', '- graft: Row #1'],
    [skill('A.', 'when-to-use: In May.\n'), 'Spell it when_to_use', '- graft: A. - In May.'],
    ['---\nDescription: A.\n---\nB\n', 'Spell it description', '- graft: A.'],
    [skill('A.', 'disable_model_invocation: true\n'), 'Spell it disable-model-', undefined],
    [skill('A\nb.', 'disable-model-invocation: true\n'), 'Repair', undefined],
  ])('%j is reported, and mended by "%s"', ([text, title, entry]) => {
    expect(summarise(claude({ [GRAFT]: text }))).toEqual([`${GRAFT} invalid-config warning`]);
    const after = claude(fixed({ [GRAFT]: text }, 'invalid-config', title));
    expect([summarise(after), entries(after)[0]]).toEqual([[], entry]);
  });

  test('a lost switch is named', () => {
    const inspection = claude({ [GRAFT]: skill('A\nb.', 'disable-model-invocation: true\n') });
    expect(entries(inspection)).toEqual(['- graft: Do it.']);
    expect(inspection.findings[0].message).toMatch(/in spite of disable-model-invocation/);
  });

  test('what follows " #" is faded', () => {
    const text = skill('Grafts row #12 first');
    expect(fadedIn(text, claude({ [GRAFT]: text }).findings[0])).toEqual(['#12 first']);
  });

  test('dashes inside a value are reported, with no fix that would leave them', () => {
    const inspection = claude({ [GRAFT]: skill('Grafts --- and prunes') });
    expect(inspection.findings[0].message).toMatch(/ends the front matter at this ---/);
    expect(fixesFor(inspection, 'invalid-config')).toEqual([]);
  });

  test('a value is traced to its place when the front matter needs the second try', () => {
    const text = '---\nargument-hint: [a] "b"\ndescription: Use: "it"\nx: y\n---\n';
    const { body } = claude({ [GRAFT]: text }).assembly.sections.find((each) => each.catalogue);
    const { from } = body.find(({ kind }) => kind === 'derived');
    expect(text.slice(from.start, from.end)).toBe('Use: "it"');
  });
});

test.for([
  [
    '.claude/skills/sN.md',
    skill('Row N.'),
    [
      'Move the first 10 skills to where they are read',
      'Move to s8/SKILL.md',
      'Move to s9/SKILL.md',
    ],
    0,
  ],
  [
    '.claude/skills/sN/SKILL.md',
    skill('Row #N'),
    ['Put the description in quotes in all 12 skills'],
    0,
  ],
  ['.claude/skills/sN/SKILL.md', skill('Row\nN.'), [], 1],
  ['.claude/skills/sN/SKILL.md', skill('梨'.repeat(1500)), [expect.stringMatching(/^Raise/)], 0],
])('many faults in %s are fixed or skipped as one (%#)', ([name, text, titles, skips]) => {
  const numbered = Array.from({ length: 12 }, (_, n) =>
    [name, text].map((each) => each.replace('N', n)),
  );
  const files = { ...REPOSITORY, ...Object.fromEntries(numbered) };
  const { after, fixed: done, skipped } = fixFiles(files, { harness: 'claude-code' });
  expect([done, skipped.length]).toEqual([titles, skips]);
  expect(claude(after).findings).toHaveLength(12 * skips);
});

test('a shadowed skill informs, and names the one that is used', () => {
  const inspection = claude({ [GRAFT]: skill('Ours.'), [`../${GRAFT}`]: skill('Mine.') });
  expect(summarise(inspection)).toEqual([`${GRAFT} not-loaded information`]);
  expect(inspection.findings[0].message).toContain(`~/${GRAFT} has the same name`);
});

test.for([
  [{ [GRAFT]: skill('A.', 'paths: src/**\n') }, GRAFT, [], /reads a file that matches src/],
  [{ [`web/${GRAFT}`]: skill('A.') }, `web/${GRAFT}`, [], /reads a file in web\//],
  [{ [GRAFT]: skill('A.', 'disable-model-invocation: yes\n') }, GRAFT, [], /type \/graft/],
  [{ [GRAFT]: 'A.', [SETTINGS]: '{"skillOverrides":{"graft":"off"}}' }, GRAFT, [], /turns it off/],
  [{ [GRAFT]: 'A.' }, GRAFT, ['--bare'], /--bare/],
  [{ [GRAFT]: 'A.' }, GRAFT, ['--safe-mode'], /--safe-mode/],
  [{ [GRAFT]: 'A.' }, GRAFT, ['--disable-slash-commands'], /Skill tool/],
  [{ [GRAFT]: 'A.' }, GRAFT, ['--setting-sources', 'user'], /"project" is off/],
])(
  'a skill that is held back has its reason, and no finding: %j %s %j',
  ([files, name, args, reason]) => {
    const inspection = claude(files, { options: { args } });
    expect([entries(inspection), summarise(inspection)]).toEqual([[], []]);
    expect(fileOf(inspection, name).exclusion.reason).toMatch(reason);
  },
);

test('with an earlier model the list is a reminder ahead of the files', () => {
  const stable = renderPrompt(claude({ [GRAFT]: skill('A.') }, SMALL_WINDOW), 'stable');
  expect(stable).toMatch(
    /<system-reminder>\n\[.*\]\n\n- graft: A\.\n\[.*\]\n<\/system-reminder>\n\n[^]*Be brief/,
  );
});

describe('the budgets', () => {
  const LONG = 'pears '.repeat(200).trim();

  test('each lost description is faded, under one warning', () => {
    const inspection = claude(many(25, skill(LONG)));
    expect(inspection.findings.map((each) => fadedIn(skill(LONG), each))).toEqual(
      Array(6).fill([LONG]),
    );
    expect(diagnosticsOf([inspection]).map(({ code, severity }) => [code, severity])).toEqual([
      ['truncated', 'warning'],
    ]);
  });

  test.for([
    [undefined, { skillListingBudgetFraction: 0.015 }],
    ['{ "model": "opus" }', { skillListingBudgetFraction: 0.015, model: 'opus' }],
    ['{ "skillListingBudgetFraction": 0.005 }', { skillListingBudgetFraction: 0.015 }],
  ])('the list is raised in settings of %s', ([settings, expected]) => {
    const files = { ...many(25, skill(LONG)), ...(settings && { [SETTINGS]: settings }) };
    const after = fixed(files, 'truncated', 'Raise skillListingBudgetFraction to 0.015');
    expect(JSON.parse(after[SETTINGS])).toEqual(expected);
    expect(summarise(claude(after))).toEqual([]);
  });

  test('an entry loses its end, until its own limit is raised', () => {
    const files = { [GRAFT]: skill(`"${'x'.repeat(1535)}tail"`) };
    expect(fadedIn(files[GRAFT], claude(files).findings[0])).toEqual(['tail"']);
    const after = claude(fixed(files, 'truncated', 'Raise skillListingMaxDescChars to 2,000'));
    expect([summarise(after), entries(after)[0].slice(-4)]).toEqual([[], 'tail']);
  });

  test('the variable beats the setting, and no fix edits it', () => {
    const files = { ...many(2, skill(LONG)), [SETTINGS]: '{"skillListingBudgetFraction":1}' };
    const inspection = claude(files, {}, { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '8000' } });
    expect(entries(inspection)).toEqual([`- s10: ${LONG}`, '- s11']);
    expect(titled(fixesFor(inspection, 'truncated'), 'Raise')).toBeUndefined();
  });

  test('a skill that was used keeps its description first', () => {
    const usage = JSON.stringify({ skillUsage: { s11: { usageCount: 1, lastUsedAt: 0 } } });
    const inspection = claude({ ...many(2, skill(LONG)), '../.claude.json': usage }, SMALL_WINDOW);
    expect(entries(inspection)).toEqual(['- s10', `- s11: ${LONG}`]);
  });

  test.for([
    ['haiku', 30_000],
    ['claude-opus-4-7', 30_000],
    ['claude-opus-4-6', 8000],
    ['claude-sonnet-4-5[1m]', 40_000],
  ])('%s has room for %i', ([model, limit]) => {
    const { assembly } = claude({ [GRAFT]: 'A.' }, { options: { args: ['--model', model] } });
    expect(assembly.pools).toMatchObject([{ limit: { value: limit }, isEstimate: true }]);
  });

  test('a bad value costs the whole settings file', () => {
    const settings = '{"skillListingBudgetFraction":2,"skillOverrides":{"graft":"off"}}';
    const inspection = claude({ [GRAFT]: 'A.', [SETTINGS]: settings });
    expect(summarise(inspection)).toEqual([`${SETTINGS} invalid-config error`]);
    expect(entries(inspection)).toEqual(['- graft: A.']);
  });
});

test('no link or manifest leads out of an untrusted workspace', () => {
  const files = {
    '../out/x/SKILL.md': skill('Outside.'),
    '../out/x.md': skill('Outside.', 'name: x\n'),
    '.claude/skills/x': { symlink: '../../../out/x' },
    '.claude/commands': { symlink: '../../out' },
    '.claude/agents/x.md': { symlink: '../../../out/x.md' },
    'kit/.claude-plugin/plugin.json': '{"skills":"../../out"}',
  };
  const userConfig = { options: { args: ['--plugin-dir', 'kit'] } };
  expect(entries(claude(files, userConfig)).join()).toContain('Outside.');
  const { assembly } = claude(files, userConfig, { untrustedRoot: ROOT });
  expect(JSON.stringify(assembly)).not.toContain('Outside.');
});
