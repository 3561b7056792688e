import { describe, expect, test } from 'vitest';
import { applyFix, fixesFor, inspectFiles, numbered } from '../support/workspace.mjs';
import { release, summarise, titled } from '../support/workspace.mjs';

const NEWEST = { harness: 'openclaw@2026.9.6' };
const CONFIG = 'openclaw.json';
const LONG = numbered(1000);

const raiseIn = (files, userConfig = NEWEST, code = 'truncated') =>
  titled(fixesFor(inspectFiles(files, userConfig), code), 'Raise');

/** The files that the fix changes, once it is seen to leave no finding. */
function raised(files, userConfig = NEWEST, code = 'truncated') {
  const after = applyFix(files, raiseIn(files, userConfig, code));
  expect(summarise(inspectFiles(after, userConfig))).toEqual([]);
  return Object.fromEntries(Object.entries(after).filter(([name, text]) => text !== files[name]));
}

test('changes only the number, to one that is not near either', () => {
  const config = (limit) =>
    `\uFEFF{\r\n  // Mine\r\n  agents: { defaults: { bootstrapMaxChars: ${limit}, /* why */ }, },\r\n}\r\n`;
  const files = { 'SOUL.md': LONG, [CONFIG]: config(2000) };
  expect(raiseIn(files).title).toBe(
    'Raise bootstrapMaxChars to 26,000, in openclaw.json (nothing is cut; OpenClaw may not read that config)',
  );
  expect(raised(files)).toEqual({ [CONFIG]: config(26000) });
});

test.for([
  ['{}', '{\n  "agents": { "defaults": { "bootstrapMaxChars": 26000 } }\n}'],
  [
    '{ agents: { defaults: { a: 1 } } }',
    '{ agents: { defaults: { "bootstrapMaxChars": 26000, a: 1 } } }',
  ],
  [
    '{agents: {defaults: { // All\r\n\ta: 1, // One\r\n}}}',
    '{agents: {defaults: { // All\r\n\t"bootstrapMaxChars": 26000,\r\n\ta: 1, // One\r\n}}}',
  ],
])('adds the key to %j', ([before, after]) => {
  expect(raised({ 'SOUL.md': LONG, [CONFIG]: before })).toEqual({ [CONFIG]: after });
});

describe('picks the key', () => {
  const agents = (value) => ({ 'SOUL.md': LONG, [CONFIG]: JSON.stringify({ agents: value }) });
  const agentsAfter = (value) => JSON.parse(raised(agents(value))[CONFIG]).agents;
  const limit = (bootstrapMaxChars) => ({ bootstrapMaxChars });

  test('of the agent, when it has its own', () => {
    expect(agentsAfter({ defaults: limit(9), entries: { day: limit(500) } })).toEqual({
      defaults: limit(9),
      entries: { day: limit(26000) },
    });
  });

  test('of the agent, when others share the default', () => {
    expect(agentsAfter({ defaults: limit(500), list: [{ id: 'day' }, { id: 'night' }] })).toEqual({
      defaults: limit(500),
      list: [{ id: 'day', ...limit(26000) }, { id: 'night' }],
    });
  });

  test('of the defaults, for a lone agent', () => {
    expect(agentsAfter({ list: [{ id: 'day' }] }).defaults).toEqual(limit(26000));
  });
});

describe('follows $include', () => {
  test.for([
    ['to the value', '{ defaults: { bootstrapMaxChars: 500 } }'],
    ['to the object that lacks the key', '{ defaults: {} }'],
  ])('%s', ([, included]) => {
    const config = '{ agents: { $include: ["first.json5", "last.json5"] } }';
    const files = {
      'SOUL.md': LONG,
      [CONFIG]: config,
      'first.json5': included,
      'last.json5': included,
    };
    expect(Object.keys(raised(files))).toEqual(['last.json5']);
  });

  test('but not into a file that another agent includes too', () => {
    const entry = (id) => `{ id: "${id}", $include: "both.json5" }`;
    const config = `{ agents: { list: [${entry('day')}, ${entry('night')}] } }`;
    const files = { 'SOUL.md': LONG, [CONFIG]: config, 'both.json5': '{ bootstrapMaxChars: 500 }' };
    expect(raised(files)).toEqual({
      [CONFIG]: config.replace('id: "day"', '"bootstrapMaxChars": 26000, id: "day"'),
    });
  });
});

test('raises the total for a dropped file', () => {
  const config = '{ agents: { defaults: { bootstrapTotalMaxChars: 400 } } }';
  const files = { 'AGENTS.md': 'a'.repeat(390), 'SOUL.md': 'Be kind.', [CONFIG]: config };
  expect(raised(files, NEWEST, 'dropped')[CONFIG]).toContain('bootstrapTotalMaxChars: 1000');
});

test('raises the total too, when the longer file would push another out', () => {
  const config =
    '{ agents: { defaults: { bootstrapMaxChars: 900, bootstrapTotalMaxChars: 22000 } } }';
  const files = { 'SOUL.md': LONG, 'MEMORY.md': 'm'.repeat(800), [CONFIG]: config };
  expect(raiseIn(files).title).toMatch(/MaxChars to 26,000 and bootstrapTotalMaxChars to 2\d,000/);
  expect(Object.keys(raised(files))).toEqual([CONFIG]);
  const capped = { ...NEWEST, options: { bootstrapTotalMaxChars: 22000 } };
  expect(raiseIn(files, capped).disabled).toMatch(/^It would cut \d+ characters from MEMORY\.md/);
});

test('raises the limit of the skills catalogue', () => {
  const skill = `---\nname: tide\ndescription: ${'Tides. '.repeat(60)}\n---\n`;
  const config = '{ skills: { limits: { maxSkillsPromptChars: 4000 } } }';
  const files = { 'SOUL.md': 'Be kind.', 'skills/tide/SKILL.md': skill, [CONFIG]: config };
  expect(raised(files)[CONFIG]).toMatch(/maxSkillsPromptChars: (9|\d\d)000 /);
});

test.for([
  ['a fixed limit', { 'USER.md': LONG, [CONFIG]: '{}' }, NEWEST],
  ['a trial value', { 'SOUL.md': LONG, [CONFIG]: '{}' }, { options: { bootstrapMaxChars: 500 } }],
  ['a config in the options', { 'SOUL.md': LONG }, release('2026.9.6')],
  ['no config', { 'SOUL.md': LONG }, NEWEST],
  ['a misshapen config', { 'SOUL.md': LONG, [CONFIG]: '{ agents: 3 }' }, NEWEST],
  [
    "OpenHands's memory",
    { '.openhands/memory/MEMORY.md': LONG },
    { harness: 'openhands', options: { load_memory: true } },
  ],
])('is not offered for %s', ([, files, userConfig]) => {
  expect(raiseIn(files, userConfig)).toBeUndefined();
});

test('leaves alone a config that is not UTF-8', () => {
  const files = { 'SOUL.md': LONG, [CONFIG]: Buffer.from('{} // café', 'latin1') };
  expect(raiseIn(files).disabled).toBe('openclaw.json must be saved as UTF-8 first.');
});

test("uses WednesdayAI's key for the one file", () => {
  const files = { 'IDENTITY.md': numbered(200), [CONFIG]: '{}' };
  const { agents } = JSON.parse(raised(files, { harness: 'wednesdayai' })[CONFIG]);
  expect(agents.defaults.systemPrompt.sections.projectContext.files).toEqual({
    'IDENTITY.md': { mode: 'inline', maxChars: 6000 },
  });
});
