import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { fingerprintOf } from '../../server/src/core/model/render';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  fixesFor,
  inspectAt,
  inspectFiles,
  pathOf,
  ROOT,
  summarise,
  titled,
} from '../support/workspace.mjs';

const SETTINGS = '.gemini/settings.json';
const GRAFT = '.gemini/skills/graft/SKILL.md';
const SHARED = '.agents/skills/graft/SKILL.md';
const USERS = `../${GRAFT}`;
const REPOSITORY = { '.git/HEAD': '', 'GEMINI.md': 'Be brief.\n' };

const withHeader = (yaml) => `---\n${yaml}\n---\nCut at an angle.\n`;
const skill = (description = 'Joins scion to stock.', name = 'graft') =>
  withHeader(`name: ${name}\ndescription: ${description}`);
const inspected = (files, options = {}, machine = {}) =>
  inspectFiles({ ...REPOSITORY, ...files }, { harness: 'gemini-cli', options }, machine);
const systemOf = (inspection) => renderPrompt(inspection, 'stable');
const descriptionsIn = (inspection) =>
  Array.from(systemOf(inspection).matchAll(/<description>([^]*?)<\/description>/g), (m) => m[1]);
const reasonFor = ({ assembly }, name) =>
  assembly.files.find(({ path }) => path === pathOf(name)).exclusion.reason;

/** The prompt after the fix with that title, for the first finding. */
function fixed(files, title, options) {
  const before = inspected(files, options);
  const after = applyFix(files, titled(fixesFor(before, before.findings[0].code), title));
  return { files: after, ...inspected(after, options) };
}

describe('the list', () => {
  test.each([GRAFT, SHARED, USERS])('%s has an entry in the system instruction', (name) => {
    const inspection = inspected({ [name]: skill() });
    expect(systemOf(inspection).replace(/\[Gemini CLI built-in.*\]/g, '…')).toBe(
      `…\n\n<available_skills>\n…\n  <skill>\n    <name>graft</name>\n    <description>Joins scion to stock.</description>\n    <location>${pathOf(name)}</location>\n  </skill>\n</available_skills>\n\n…`,
    );
    expect(inspection.findings).toEqual([]);
  });

  test('the fingerprint follows descriptions and built-in skills, and not a body', () => {
    const off = { [SETTINGS]: '{"skills": {"disabled": ["skill-creator"]}}' };
    const all = [{}, off, { [GRAFT]: skill() }, { [GRAFT]: skill('Other.') }];
    const fingerprints = all.map((files) => fingerprintOf(inspected(files)));
    expect(new Set(fingerprints).size).toBe(4);
    expect(fingerprintOf(inspected({ [GRAFT]: `${skill()}More.` }))).toBe(fingerprints[2]);
  });

  test('a healthy repository has no finding', () => {
    const inspection = inspected({
      [SHARED]: skill('"Use when: issue #12 is open."'),
      '.gemini/skills': { symlink: '../.agents/skills' },
      '.agents/skills/README.md': 'About these.',
      '.agents/skills/graft/examples/one/SKILL.md': 'An example.',
      '.agents/skills/prune/SKILL.md': skill('Use when: it is winter.', 'prune'),
      'app/.agents/skills/sow/SKILL.md': skill('Sows.', 'sow'),
    });
    expect(descriptionsIn(inspection)).toEqual([
      'Use when: it is winter.',
      'Use when: issue #12 is open.',
    ]);
    expect(inspection.findings).toEqual([]);
    expect(reasonFor(inspection, 'app/.agents/skills/sow/SKILL.md')).toContain('started in');
  });

  test.each([
    [{ disabled: ['GRAFT'] }, 'skills.disabled names it'],
    [{ enabled: false }, 'skills.enabled is false'],
  ])('%j hides it, quietly', (skills, reason) => {
    const inspection = inspected({ [GRAFT]: skill(), [SETTINGS]: JSON.stringify({ skills }) });
    expect([reasonFor(inspection, GRAFT), inspection.findings]).toEqual([reason, []]);
  });

  test('a link out of an untrusted workspace is not followed', () => {
    const files = {
      '../store/SKILL.md': skill(),
      '.gemini/skills/graft': { symlink: pathOf('../store') },
    };
    expect(descriptionsIn(inspected(files))).toHaveLength(1);
    expect(descriptionsIn(inspected(files, {}, { untrustedRoot: ROOT }))).toEqual([]);
  });

  test('a capture fills in the text around the entries, with its indentation', () => {
    const own = systemOf(inspected({ [GRAFT]: skill() }));
    const parts = ['Stand-in opening.', '  <skill>\n    Stand-in.\n  </skill>', 'Stand-in end.'];
    const captured = own.replace(/\[Gemini CLI built-in.*\]/g, () => parts.shift());
    const files = {
      ...REPOSITORY,
      [GRAFT]: skill(),
      'prompt.txt': `${captured}\n\n<session_context>`,
    };
    const inspection = inspectFiles(files, {
      harness: 'gemini-cli',
      capture: pathOf('prompt.txt'),
    });
    expect(systemOf(inspection)).toBe(captured);
  });

  test('on Windows', () => {
    const path = 'C:\\work\\.agents\\skills\\graft\\SKILL.md';
    const host = memoryHost(
      { [path]: skill() },
      { path: win32, platform: 'win32', home: 'C:\\Users\\ada' },
    );
    expect(systemOf(inspectAt(host, 'C:\\work', { harness: 'gemini-cli' }))).toContain(
      `<location>${path}<`,
    );
  });
});

describe('a silent loss', () => {
  test.each([
    ['.gemini/skills/graft.md', skill(), 'Move'],
    ['.gemini/skills/trees/graft/SKILL.md', skill(), 'Move'],
    ['.gemini/skills/graft/skill.md', skill(), 'Rename'],
    [GRAFT, 'Joins scion to stock.\n', 'Add front matter'],
    [GRAFT, `\n${skill()}`, 'Repair'],
    [GRAFT, withHeader('description: Joins scion to stock.'), 'Repair'],
    [GRAFT, '---\nname: graft\n---\nJoins scion to stock.\n', 'Repair'],
    [GRAFT, '---\nname: graft\ndescription:\n---\nJoins scion to stock.\n', 'Repair'],
    [GRAFT, skill(undefined, ''), 'Repair'],
    [
      GRAFT,
      skill('>-\n  Joins scion\n  to stock.\nmeta:\n  description: Other\nhint: [a] [b]'),
      'Repair',
    ],
  ])('%s with %j is a warning, with a fix', (name, text, title) => {
    expect(summarise(inspected({ [name]: text }))).toEqual([`${name} not-loaded warning`]);
    const after = fixed({ [name]: text }, title);
    expect([descriptionsIn(after), after.findings]).toEqual([['Joins scion to stock.'], []]);
  });

  test('" #" cuts a description, until it is in quotes', () => {
    const files = { [GRAFT]: skill('Fix issue #12 first.') };
    const [{ severity, faded }] = inspected(files).findings;
    expect(severity).toBe('warning');
    expect(files[GRAFT].slice(faded[0].start, faded[0].end).trim()).toBe('#12 first.');
    const after = fixed(files, 'Put');
    expect([descriptionsIn(after), after.findings]).toEqual([['Fix issue #12 first.'], []]);
  });

  test('" #" cuts nothing once the YAML is broken', () => {
    const inspection = inspected({ [GRAFT]: skill('Use when: issue #12 is open.') });
    expect(inspection.findings).toEqual([]);
  });

  test('a nested name takes over once the YAML is broken', () => {
    const files = { [GRAFT]: skill('Use when: cold.\nauthor:\n  name: Ada') };
    expect(systemOf(inspected(files))).toContain('<name>Ada</name>');
    expect(summarise(inspected(files))).toEqual([`${GRAFT} not-loaded warning`]);
    const after = fixed(files, 'Repair');
    expect(systemOf(after)).toContain('<name>graft</name>');
    expect(after.findings).toEqual([]);
  });

  test('a shadowed skill names the one that wins', () => {
    const inspection = inspected({ [GRAFT]: skill('Old.'), [SHARED]: skill() });
    expect(summarise(inspection)).toEqual([`${GRAFT} not-loaded information`]);
    expect(reasonFor(inspection, GRAFT)).toContain(SHARED);
  });

  test("a launch in a subfolder loses the root's skills, and keeps the user's", () => {
    const files = { [SHARED]: skill(), [USERS]: skill('Mine.'), 'app/a.ts': '' };
    const inspection = inspected(files, { cwd: 'app' });
    expect(descriptionsIn(inspection)).toEqual(['Mine.']);
    expect(summarise(inspection)).toEqual([`${SHARED} not-loaded information`]);
    expect(reasonFor(inspection, SHARED)).toContain('only from the folder that it is started in');
  });
});

describe('a skill that is meant to be called by hand', () => {
  const manual = skill('Fells.\ndisable-model-invocation: true');

  test('is a warning only where no other agent reads it', () => {
    expect(summarise(inspected({ [GRAFT]: manual }))).toEqual([`${GRAFT} invalid-config warning`]);
    expect(summarise(inspected({ [SHARED]: manual }))).toEqual([
      `${SHARED} invalid-config information`,
    ]);
  });

  test.each([
    [undefined, ['graft']],
    ['{\n  // Ours.\n  "model": {}\n}', ['graft']],
    ['{"skills": {}}', ['graft']],
    ['{"skills": {"disabled": ["sow"]}}', ['graft', 'sow']],
  ])('can be disabled in the settings %j', (settings, names) => {
    const after = fixed({ [GRAFT]: manual, ...(settings && { [SETTINGS]: settings }) }, 'Disable');
    expect(JSON.parse(after.files[SETTINGS].replace('// Ours.', '')).skills.disabled).toEqual(
      names,
    );
    expect([descriptionsIn(after), after.findings]).toEqual([[], []]);
  });
});

describe('a replaced core prompt', () => {
  const options = { env: { GEMINI_SYSTEM_MD: '1' } };
  const files = (text) => ({ [GRAFT]: skill(), '.gemini/system.md': text });

  test('lists them at each ${AgentSkills}', () => {
    const shown = systemOf(inspected(files('A ${AgentSkills} b\n\n\n${AgentSkills}\n'), options))
      .replace(/\[Gemini CLI built-in.*?\]/g, '…')
      .replace(/ {2}<skill>[^]*?<\/skill>/g, 'graft');
    const list = '…\n\n<available_skills>\n…\ngraft\n</available_skills>';
    expect(shown).toBe(`A ${list} b\n\n${list}`);
  });

  test('lists none without it, and the fix adds it', () => {
    const inspection = inspected(files('Ours.'), options);
    expect(summarise(inspection)).toContain(`${GRAFT} not-loaded warning`);
    const after = applyFix(files('Ours.'), titled(fixesFor(inspection, 'not-loaded'), 'Add ${'));
    expect(after['.gemini/system.md']).toBe('Ours.\n\n${AgentSkills}\n');
    expect(descriptionsIn(inspected(after, options))).toEqual(['Joins scion to stock.']);
  });
});

describe('trust', () => {
  const RULES = '../.gemini/trustedFolders.json';
  const refused = { [RULES]: JSON.stringify({ [ROOT]: 'DO_NOT_TRUST' }) };
  const unchecked = JSON.stringify({ security: { folderTrust: { enabled: false } } });
  const isTrusted = (files, options) =>
    descriptionsIn(inspected({ [GRAFT]: skill(), ...files }, options)).length > 0;

  test.each([
    [{}, true],
    [{ '/': 'TRUST_FOLDER', [ROOT]: 'DO_NOT_TRUST' }, false],
    [{ '/': 'DO_NOT_TRUST' }, false],
    [{ '/': 'DO_NOT_TRUST', [ROOT]: 'TRUST_FOLDER' }, true],
    [{ [`${ROOT}/x`]: 'TRUST_PARENT', [ROOT]: 'DO_NOT_TRUST' }, true],
    [{ [ROOT.slice(0, -1)]: 'DO_NOT_TRUST' }, true],
  ])('the rules %j give %s', (rules, expected) => {
    expect(isTrusted({ [RULES]: JSON.stringify(rules) })).toBe(expected);
  });

  test("the option, a variable and the user's settings beat the rules; the project's do not", () => {
    expect(isTrusted(refused, { trusted: true })).toBe(true);
    expect(isTrusted(refused, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } })).toBe(true);
    expect(isTrusted({}, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'false' } })).toBe(false);
    expect(isTrusted({ ...refused, [`../${SETTINGS}`]: unchecked })).toBe(true);
    expect(isTrusted({ ...refused, [SETTINGS]: unchecked })).toBe(false);
    const env = { GEMINI_CLI_TRUSTED_FOLDERS_PATH: pathOf('../rules.json') };
    expect(isTrusted({ '../rules.json': refused[RULES] }, { env })).toBe(false);
  });

  test("a refused folder only informs, and the user's skill is listed", () => {
    const inspection = inspected({ ...refused, [GRAFT]: skill(), [USERS]: skill('Mine.') });
    expect(descriptionsIn(inspection)).toEqual(['Mine.']);
    expect(summarise(inspection)).toEqual([
      'GEMINI.md not-loaded information',
      `${GRAFT} not-loaded information`,
    ]);
  });

  test('a level that there is not is named as what stops the program', () => {
    const [{ message }] = inspected({ [RULES]: '{"/x": "YES"}' }).findings;
    expect(message).toContain('does not start');
  });
});
