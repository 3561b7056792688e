import { describe, expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { ROOT, summarise } from '../support/workspace.mjs';
import { dynamicOf, fileNamed, inspectWith, skill } from './openhands-support.mjs';

const A = '.agents/skills/a/SKILL.md';
const NEIGHBOUR = '.agents/skills/note.md';

const namesIn = (inspection) =>
  Array.from(dynamicOf(inspection).matchAll(/(?:from \[|<name>)([^\]<]*)/g), ([, name]) => name);
const descriptionOf = (text) =>
  /<description>([^]*)<\/description>/.exec(dynamicOf(inspectWith({ [A]: text })))?.[1];

describe('a fault in front matter', () => {
  test.each([
    ['description: a: b', 'skill'],
    ['description: *missing', 'skill'],
    ['description: \x1b[1mbold', 'skill'],
    ['name: b', 'skill'],
    ['triggers:', 'skill'],
    ['metadata: text', 'skill'],
    ['metadata: text\ndescription: yes', 'skill'],
    ['description: yes', 'folder'],
    ['description: 2026-01-02', 'folder'],
    ['license: 2.0', 'folder'],
    ['triggers: [404]', 'folder'],
    ['inputs: [{name: x}]', 'folder'],
    ['description: y', 'nothing'],
    ['description: 1e3', 'nothing'],
    ['description: "yes"', 'nothing'],
    ['description:', 'nothing'],
    ['description: one\ndescription: two', 'nothing'],
    ['metadata:\n  version: 1.0', 'nothing'],
    ['- a list', 'nothing'],
  ])('%j costs: %s', (frontMatter, lost) => {
    const inspection = inspectWith({ [A]: skill(frontMatter), [NEIGHBOUR]: 'Note.' });
    const left = { nothing: ['note', 'a'], skill: ['note'], folder: [] };
    expect(namesIn(inspection)).toEqual(left[lost]);
    expect(inspection.findings).toHaveLength(2 - left[lost].length);
    for (const { message } of inspection.findings) {
      expect(message.includes('every skill in that folder')).toBe(lost === 'folder');
    }
  });

  test('is not reported while the loader is off', () => {
    const inspection = inspectWith({ [A]: skill('name: b') }, { load_project_skills: false });
    expect(inspection.findings).toEqual([]);
    expect(fileNamed(inspection, A).exclusion.reason).toContain('load_project_skills');
  });
});

describe('a description', () => {
  const more = (count) =>
    `... [${count} characters truncated. Call invoke_skill(name="a") to load the full skill]`;

  test.each([
    ['\n\n-----\r\ndescription: >\r\n  one\r\n  two\r\n---\r\nBody.', 'one two'],
    ['# Only a heading', ''],
    ['  First. \r\n🌱\r\nLast.', `First.${more(8)}`],
    ['x'.repeat(1030), 'x'.repeat(1024) + more(6)],
    ['\uFEFF---\ndescription: x\n---', `\uFEFF---${more(19)}`],
    [skill('inputs: [{name: n, description: d}]'), `Body.${more(131)}`],
    [skill('inputs: []', 'Use ${it}.'), `Use \${it}.${more(131)}`],
    [skill('inputs: []'), 'Body.'],
  ])('of case %#', (text, expected) => expect(descriptionOf(text)).toBe(expected));

  test('that is folded and too long loses the same words in the file as in the prompt', () => {
    const words = Array.from({ length: 300 }, (_, index) => `w${index}`);
    const text = skill(`description: >-\n  ${words.join('\n  ')}`);
    const inspection = inspectWith({ [A]: text });
    const [{ code, span }] = inspection.findings;
    const [, head, tail] = /^(.*)&lt;response.*NOTE&gt;(.*)$/.exec(descriptionOf(text));
    expect(code).toBe('truncated');
    expect((head + text.slice(span.start, span.end) + tail).replace(/\s/g, '')).toBe(
      words.join(''),
    );
  });
});

describe('the list', () => {
  test('sorts by component and group, and a later namesake takes the earlier position', () => {
    const inspection = inspectWith({
      '.agents/skills/a-b.md': 'Text.',
      '.agents/skills/a/z.md': 'Replaced.',
      '.agents/skills/B.md': skill('triggers: [b]'),
      '.agents/skills/c.md': skill('name: a/z', 'Winner.'),
      '.agents/skills/sub/CLAUDE.md': skill('triggers: [raw]'),
    });
    expect(namesIn(inspection)).toEqual(['a/z', 'a-b', 'claude', 'B']);
    expect(dynamicOf(inspection)).toContain('[a/z]]\nWinner.\n');
    expect(summarise(inspection)).toEqual(['.agents/skills/a/z.md not-loaded warning']);
  });

  test("lets a plugin replace a user's skill in place, but not the project's", () => {
    const inspection = inspectWith({
      [A]: skill('description: project'),
      '../.agents/skills/b/SKILL.md': skill('description: user'),
      '../.agents/skills/c/SKILL.md': skill('description: user'),
      '../.openhands/plugins/kit/skills/a/SKILL.md': skill('description: plugin'),
      '../.openhands/plugins/kit/skills/b/SKILL.md': skill('description: plugin'),
    });
    const descriptions = dynamicOf(inspection).match(/(?<=<description>)\w+/g);
    expect(descriptions).toEqual(['project', 'plugin', 'user']);
    expect(inspection.findings).toEqual([]);
  });

  test('drops a plugin whose manifest is not plain JSON', () => {
    const inspection = inspectWith({
      '.agents/plugins/kit/.plugin/plugin.json': '{"name": "kit",}',
      '.agents/plugins/kit/commands/go.md': 'Go.',
    });
    expect(inspection.findings.map(({ code }) => code)).toEqual(['invalid-config', 'not-loaded']);
  });

  test("takes an installed skill's references for always-on skills", () => {
    const inspection = inspectWith({
      '../.openhands/skills/installed/pdf/SKILL.md': skill('description: PDF'),
      '../.openhands/skills/installed/pdf/references/api.md': 'API.',
    });
    expect(namesIn(inspection)).toEqual(['installed/pdf/references/api', 'pdf']);
    expect(inspection.findings).toEqual([]);
  });

  test('has the public skills that the marketplace names', () => {
    const clone = '../.openhands/cache/skills/public-skills';
    const files = {
      [`${clone}/marketplaces/default.json`]: '{"plugins": [{"name": "git"}]}',
      [`${clone}/skills/git/SKILL.md`]: 'Git.',
      [`${clone}/skills/npm/SKILL.md`]: 'Npm.',
    };
    const options = { load_public_skills: true };
    expect(namesIn(inspectWith(files, options))).toEqual(['git']);
    const all = inspectWith(files, { ...options, marketplace_path: null });
    expect(namesIn(all)).toEqual(['git', 'npm']);
  });

  test('defers nested files, leaving out those that git ignores', () => {
    const { assembly } = inspectWith({
      '.git/objects/pack': '',
      '.gitignore': '# Output\r\nbuild/\r\n/gen*\r\n!/general\r\n',
      '.github/AGENTS.md': 'CI.',
      'app/build/AGENTS.md': 'Ignored.',
      'general/AGENTS.md': 'Kept.',
      'generated/AGENTS.md': 'Ignored.',
    });
    expect(assembly.files.map(({ exclusion }) => exclusion)).toEqual(
      ['.github', 'general'].map((folder) => ({
        reason: `it loads once the agent touches "${folder}/**"`,
        isFault: false,
        isDeferred: true,
      })),
    );
  });

  test('follows no link out of an untrusted workspace', () => {
    const files = {
      '../private/SKILL.md': 'Private.',
      'AGENTS.md': { symlink: '../private/SKILL.md' },
      '.agents/skills/out': { symlink: '../../../private' },
    };
    expect(namesIn(inspectWith(files))).toEqual(['agents', 'out']);
    const untrusted = inspectWith(files, {}, { untrustedRoot: ROOT });
    expect(JSON.stringify(reportOf(untrusted))).not.toContain('Private.');
    expect(untrusted.findings).toHaveLength(2);
  });
});

test('a byte order mark that hides front matter is reported', () => {
  const codesWith = (text) =>
    inspectWith({ '.agents/skills/tides.md': text }).findings.map(({ code }) => code);
  expect(codesWith(`\uFEFF${skill('triggers: [tide]')}`)).toEqual(['garbled']);
  expect(codesWith('\uFEFFAlways check the tide.')).toEqual([]);
});
