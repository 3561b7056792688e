import nodePath from 'node:path';
import { describe, expect, test } from 'vitest';
import { FolderModel } from '../../server/src/core';
import { parseYaml, findFences } from '../../server/src/core/base/syntax/front-matter';
import { renderPrompt } from '../../server/src/core/model/render';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  confidenceIn,
  fixesFor,
  fixFiles,
  hostWith,
  inspectAt,
  inspectFiles,
  nameOf,
  pathOf,
  ROOT,
  summarise,
} from '../support/workspace.mjs';

const OWN = '.github/copilot-instructions.md';
const RULE = '.github/instructions/a.instructions.md';
const SETTINGS = '.vscode/settings.json';
const LINKS_ON = { settings: { 'chat.includeReferencedInstructions': true } };

const rule = (header, body = 'Be exact.\n') => `---\n${header}\n---\n${body}`;
const inspect = (files, options, host) =>
  inspectFiles(files, { harness: 'copilot', options }, host);
const fileOf = ({ assembly }, name) => assembly.files.find(({ path }) => path === pathOf(name));
const attachedIn = ({ assembly }) =>
  assembly.sections.flatMap(({ kind, catalogue, path }) =>
    kind === 'file' && !catalogue ? nameOf(path) : [],
  );
const warningsIn = (inspection) =>
  summarise(inspection).filter((line) => /warning|error/.test(line));

describe('detection', () => {
  test.each([
    OWN,
    RULE,
    '.github/agents/a.md',
    '.github/skills/a/SKILL.md',
    '.github/prompts/a.prompt.md',
  ])('%s is a sign', (name) =>
    expect(confidenceIn('copilot', { [name]: 'Text.\n' })).toBe('strong'),
  );

  test('files that others read too are no sign, and nor is any .github', () => {
    const names = [
      'AGENTS.md',
      'CLAUDE.md',
      '.claude/rules/a.md',
      '.github/workflows/ci.yml',
      '.github/prompts/triage.md',
      '.git/HEAD',
      '../.copilot/config.json',
    ];
    expect(
      confidenceIn('copilot', Object.fromEntries(names.map((name) => [name, 'x']))),
    ).toBeUndefined();
  });
});

test('a healthy repository has no warning', () => {
  const inspection = inspect({
    '.git/HEAD': '',
    [OWN]: 'See [the guide](../docs/guide.md).\n',
    'docs/guide.md': 'A guide.\n',
    'AGENTS.md': 'Run the tests.\n',
    'CLAUDE.md': '@AGENTS.md\n@docs/guide.md\n',
    'GEMINI.md': 'Be brief.\n',
    'api/AGENTS.md': 'Keep handlers thin.\n',
    [RULE]: rule('applyTo: "**/*.ts, src/**"', 'See terms.md.\n'),
    '.github/instructions/README.md': 'About these rules.\n',
    '.github/instructions/terms.md': 'Terms.\n',
    '.github/instructions/b.instructions.md': rule('description: When releasing'),
    '.claude/rules/c.md': rule('paths:\n  - src/\n  - "lib/**"'),
    '.agents/skills/group/deep/SKILL.md': rule('name: deep\ndescription: For another agent.'),
    [SETTINGS]: '{ "editor.tabSize": 2 "broken": true }',
  });
  expect(warningsIn(inspection)).toEqual([]);
});

test('the block wraps trimmed files, and drops those that are empty or equal', () => {
  const inspection = inspect({
    [OWN]: '\uFEFF\nOne.\r\nTwo.\r\n',
    'AGENTS.md': 'One.\r\nTwo.',
    'CLAUDE.md': ' \n',
  });
  expect(renderPrompt(inspection, 'stable')).toContain(
    `\n<instructions>\n<attachment filePath="${pathOf(OWN)}">\nOne.\r\nTwo.\n</attachment>\n</instructions>\n`,
  );
  expect(fileOf(inspection, 'AGENTS.md').exclusion.reason).toContain(`${OWN} has the same text`);
  expect(fileOf(inspection, 'CLAUDE.md').exclusion.reason).toBe('it is empty');
  expect(renderPrompt(inspect({ 'a.txt': '' }), 'whole')).not.toContain('<instructions>');
});

describe('a scoped rule', () => {
  const files = { [RULE]: rule('applyTo: "app/(shop)/**"') };
  const page = 'app/(shop)/page.tsx';

  test('says what brings it', () => {
    expect(fileOf(inspect(files), RULE)).toMatchObject({
      role: 'listed',
      notes: ['sent when you attach a file that matches app/(shop)/**'],
    });
    expect(fileOf(inspect(files, { activeFile: page }), RULE)).toMatchObject({
      role: 'instructions',
      notes: [`sent because ${page} is attached`],
    });
  });

  test.each([
    [{ attach: [page] }, [RULE]],
    [{ attach: ['app/shop/page.tsx'] }, []],
    [{ open: page }, []],
    [{ open: page, mode: 'ask' }, [RULE]],
    [{ attach: [page], settings: { 'chat.includeApplyingInstructions': false } }, []],
    [
      { attach: [page], settings: { 'chat.includeApplyingInstructions': false }, mode: 'edit' },
      [RULE],
    ],
  ])('with %j', (options, expected) =>
    expect(attachedIn(inspect(files, options))).toEqual(expected),
  );

  test('matches on Windows', () => {
    const host = memoryHost(
      {
        'C:\\repo\\.github\\instructions\\a.instructions.md': rule('applyTo: src/*.ts'),
        'C:\\repo\\.claude\\rules\\b.md': 'B.\n',
      },
      { path: nodePath.win32, home: 'C:\\Users\\ada' },
    );
    const { assembly } = inspectAt(host, 'C:\\repo', {
      harness: 'copilot',
      options: { attach: ['src\\a.ts'] },
    });
    expect(assembly.files.map(({ title, role }) => [title, role])).toEqual([
      [RULE, 'instructions'],
      ['.claude/rules/b.md', 'instructions'],
    ]);
  });

  test('that matches a folder above the project says so', () => {
    const { findings } = inspect({ [RULE]: rule('applyTo: "ada/**/*.ts"') });
    expect(findings).toMatchObject([
      { severity: 'information', message: expect.stringContaining('all of this project') },
    ]);
  });
});

describe('scopes that work', () => {
  test.each([
    'applyTo: **/*.ts # typed',
    'applyTo: "**/*.css,\n  **/*.ts"',
    'applyTo: >-\n  **/*.css,\n  **/*.ts',
    'applyTo: **/*.[c,t]s',
    'applyTo: **/*.{c,{ts,js}}',
    "'applyTo': 'src/a.ts'",
    'applyTo: "**/*.ts"\n# For Cursor\nglobs: lib/**',
    `applyTo: "${ROOT}/src/**, My Docs/**"`,
  ])('%j', (header) => {
    const inspection = inspect({ [RULE]: rule(header) }, { activeFile: 'src/a.ts' });
    expect([attachedIn(inspection), summarise(inspection)]).toEqual([[RULE], []]);
  });
});

describe('scopes that are repaired', () => {
  test.each([
    [rule('applyTo: ["**/*.js", "**/*.ts"]'), 'is a list', rule('applyTo: "**/*.js,**/*.ts"')],
    [
      rule('applyTo:\n  - src/ # ours\n  - lib/**\n# Why\nx: y'),
      'is a list',
      rule('applyTo: "src/**,lib/**"\n# ours\n# Why\nx: y'),
    ],
    [rule('applyto: src/** # ours'), 'not applyto', rule('applyTo: "src/**" # ours')],
    [rule('aplyTo: src/**'), 'not aplyTo', rule('applyTo: "src/**"')],
    [rule('globs: [src/**]'), 'not globs', rule('applyTo: "src/**"')],
    [rule('applyTo:"src/**"'), 'needs a space', rule('applyTo: "src/**"')],
    [rule('applyTo: {src,lib}/**'), 'needs quotes', rule('applyTo: "{src,lib}/**"')],
    [rule("applyTo: '*.js', '*.ts'"), 'one quoted string', rule('applyTo: "*.js,*.ts"')],
    [
      rule('applyTo: a/**\nx: y\napplyTo: src/**'),
      'more than once',
      rule('applyTo: "a/**,src/**"\nx: y'),
    ],
    [`\uFEFF${rule('applyTo: "**"')}`, 'byte order mark', rule('applyTo: "**"')],
    [`\n${rule('applyTo: "**"')}`, 'very first line', rule('applyTo: "**"')],
    [rule('applyTo: ./src/**'), '"./"', rule('applyTo: "src/**"')],
    [rule('applyTo: /src/**'), 'top of the project', rule('applyTo: "src/**"')],
    [rule('applyTo: src'), 'names a folder', rule('applyTo: "src/**"')],
    [rule('applyTo: "*.{js, ts}"'), 'space in braces', rule('applyTo: "*.{js,ts}"')],
    [rule('applyTo: "*.+(js|ts)"'), '{a,b}', rule('applyTo: "*.{js,ts}"')],
    [rule('applyTo: "*.js *.ts"'), 'only a comma', rule('applyTo: "*.js,*.ts"')],
  ])('%j', (text, cause, repaired) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const files = { [RULE]: text.replaceAll('\n', lineEnd), 'src/a.ts': '' };
      const before = inspect(files, { activeFile: 'src/a.ts' });
      expect(attachedIn(before)).toEqual([]);
      expect(before.findings).toMatchObject([
        { code: 'not-loaded', severity: 'warning', message: expect.stringContaining(cause) },
      ]);
      const { after } = fixFiles(files, { harness: 'copilot' }, { allowsUnsafe: false });
      expect(after[RULE]).toBe(repaired.replaceAll('\n', lineEnd));
      expect(attachedIn(inspect(after, { activeFile: 'src/a.ts' }))).toEqual([RULE]);
      const { yaml } = findFences(after[RULE]);
      expect(parseYaml(after[RULE].slice(yaml.start, yaml.end), 0)).toHaveProperty('fields');
    }
  });

  test('a folder with brackets in its name is matched by wildcards', () => {
    const files = { [RULE]: rule('applyTo: app/[id]/**'), 'app/[id]/page.tsx': '' };
    const options = { activeFile: 'app/[id]/page.tsx' };
    expect(attachedIn(inspect(files, options))).toEqual([]);
    const { after } = fixFiles(files, { harness: 'copilot' });
    expect(attachedIn(inspect(after, options))).toEqual([RULE]);
  });

  test('a rule with no scope gets one only by choice', () => {
    const files = { [RULE]: 'Be exact.\n' };
    const [fix, ...others] = fixesFor(inspect(files), 'not-loaded');
    expect([fix.grade, applyFix(files, fix)[RULE]]).toEqual(['manual', rule('applyTo: "**"')]);
    expect(others.map(({ title }) => title)).toEqual([expect.stringMatching(/^Ignore/)]);
  });

  test('a repair works in Copilot CLI too, and one finding speaks for both', () => {
    const files = { [RULE]: rule('applyTo: src/'), 'src/a.ts': '' };
    const harness = ['copilot', 'copilot-cli'];
    const messagesIn = (all) =>
      harness.map((id) =>
        inspectFiles(all, { harness: id }).findings.map(({ message }) => message),
      );
    const [inChat, inCli] = messagesIn(files);
    expect([inChat.length, inCli]).toEqual([1, inChat]);
    const { after } = fixFiles(files, { harness });
    expect(messagesIn(after)).toEqual([[], []]);
    const cli = inspectFiles(after, {
      harness: 'copilot-cli',
      options: { activeFile: 'src/a.ts' },
    });
    expect(renderPrompt(cli, 'whole')).toContain('Be exact.');
  });

  test("a repair's title holds no part of a credential", () => {
    const key = `ghp_${'a1B2'.repeat(9)}`;
    const inspection = inspect({ [RULE]: rule(`applyTo: ["**/*.ts", "${key}"]`) });
    const titles = fixesFor(inspection, 'not-loaded').map(({ title }) => title);
    expect(titles).toContain('Write applyTo: "**/*.ts,…"');
  });

  test('a credential is reported in a rule that waits for a matching file', () => {
    const files = { [RULE]: rule('applyTo: "*.ts"', `Use ghp_${'a1B2'.repeat(9)}\n`), 'a.ts': '' };
    for (const harness of ['copilot', 'copilot-cli']) {
      expect(summarise(inspectFiles(files, { harness }))).toEqual([
        `${RULE} secret-in-prompt warning`,
      ]);
    }
  });

  test('an exclusion is reported, and has no repair', () => {
    const inspection = inspect({ [RULE]: rule('applyTo: "**/*.ts,!**/*.test.ts"') });
    expect(inspection.findings[0].message).toContain('excludes nothing');
    expect(
      fixesFor(inspection, 'not-loaded').filter(({ title }) => title.startsWith('Write')),
    ).toEqual([]);
  });

  test('a rule that is linked into .claude/rules keeps the key that it needs here', () => {
    const files = {
      [RULE]: rule('applyTo: src/**'),
      '.claude/rules/a.md': { symlink: `../../${RULE}` },
    };
    const inspection = inspect(files);
    expect(summarise(inspection)).toEqual(['.claude/rules/a.md not-loaded information']);
    const [{ changes }] = fixesFor(inspection, 'not-loaded');
    expect(changes[0].edits).toEqual([{ span: { start: 4, end: 4 }, text: 'paths: ["src/**"]\n' }]);
  });
});

describe('files in the wrong place', () => {
  test.each([
    ['.github/instructions/a.instruction.md', RULE],
    ['.github/instructions/a.md', RULE],
    ['.github/instructions/a-instructions.md', RULE],
    ['.github/copilot_instructions.md', OWN],
    ['copilot-instructions.md', OWN],
    ['a.instructions.md', RULE],
  ])('%s is renamed or moved', (name, proper) => {
    const { after } = fixFiles(
      { [name]: rule('applyTo: "**"'), 'a.txt': '' },
      { harness: 'copilot' },
    );
    expect(attachedIn(inspect(after))).toEqual([proper]);
  });

  test.each([
    ['copilot-instructions.md', 'warning', `only as ${OWN}`],
    ['.github/a.instructions.md', 'warning', 'looks for rules in'],
    ['.github/instructions/1/2/3/4/5/6/a.instructions.md', 'warning', '5 subfolders'],
    ['.github/skills/a/b/SKILL.md', 'warning', 'one folder below'],
    ['api/AGENTS.md', 'information', 'chat.useNestedAgentsMdFiles is off by default'],
    [`api/${OWN}`, 'information', 'top of an open folder'],
    ['../.copilot/copilot-instructions.md', 'information', 'only Copilot CLI'],
  ])('%s is reported', (name, severity, cause) =>
    expect(inspect({ [name]: rule('applyTo: "**"'), 'a.txt': '' }).findings).toMatchObject([
      { path: pathOf(name), severity, message: expect.stringContaining(cause) },
    ]),
  );

  test('five subfolders are read, depth first', () => {
    const names = ['1/2/3/4/5/a', 'Z', 'a/b', 'a-b', 'a'].map(
      (name) => `.github/instructions/${name}.instructions.md`,
    );
    const files = Object.fromEntries(names.map((name) => [name, rule('applyTo: "**"', name)]));
    expect(attachedIn(inspect(files))).toEqual(names);
  });

  test("a subfolder that is opened alone is told of the repository's files", () => {
    const files = {
      '.git/HEAD': '',
      [OWN]: 'Top.\n',
      [RULE]: rule('applyTo: "**"'),
      'api/a.ts': '',
    };
    const { findings } = inspect(files, {}, { root: pathOf('api') });
    expect(findings.map(({ path }) => nameOf(path)).sort()).toEqual([OWN, RULE]);
    expect(findings[0].message).toContain('chat.useCustomizationsInParentRepositories is off');
  });
});

describe('links', () => {
  const files = {
    [OWN]:
      '[a](../docs/a.md) #file:../src/b.ts [rule](instructions/a.instructions.md) [part](../docs/c.md#top) `[no](../docs/no.md)` ![no](../docs/no.md)\n',
    [RULE]: rule('applyTo: db/**', '[d](../../docs/d.md)\n'),
    'AGENTS.md': '[no](docs/no.md)\n',
    'docs/a.md': '[no](no.md)\n',
    ...Object.fromEntries(
      ['src/b.ts', 'docs/c.md', 'docs/d.md', 'docs/no.md'].map((name) => [name, `In ${name}.`]),
    ),
  };

  test('bring nothing by default, and say so', () => {
    const inspection = inspect(files);
    expect(attachedIn(inspection)).toEqual([OWN, 'AGENTS.md']);
    expect(inspection.findings.map(({ match, severity }) => `${match} ${severity}`)).toEqual([
      'docs/a.md information',
      'docs/c.md information',
    ]);
  });

  test('are followed from rules alone when the setting is on', () => {
    const inspection = inspect(files, LINKS_ON);
    expect(attachedIn(inspection)).toEqual([
      OWN,
      'docs/a.md',
      'src/b.ts',
      RULE,
      'docs/d.md',
      'AGENTS.md',
    ]);
    expect(inspection.findings).toMatchObject([{ match: 'docs/c.md' }]);
  });

  test('to a large file or out of the project are warned of', () => {
    const linked = {
      [OWN]: '[a](../big.txt) [b](../../notes.md)',
      'big.txt': 'word '.repeat(5000),
      '../notes.md': 'Mine.',
    };
    expect(inspect(linked, LINKS_ON).findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('all 25,000 characters of big.txt'),
      expect.stringContaining('outside the project'),
    ]);
  });
});

describe('skills', () => {
  const SKILL = '.github/skills/a/SKILL.md';

  test('lose the end of a long description', () =>
    expect(summarise(inspect({ [SKILL]: rule(`description: ${'word '.repeat(300)}`) }))).toEqual([
      `${SKILL} truncated error`,
    ]));

  test('lose what follows " #" in a description, until it is quoted', () => {
    const files = { [SKILL]: rule('description: Closes issue #12 and others') };
    const [fix] = fixesFor(inspect(files), 'invalid-config');
    expect(renderPrompt(inspect(files), 'files')).toContain('Closes issue</description>');
    expect(renderPrompt(inspect(applyFix(files, fix)), 'files')).toContain('#12 and others<');
  });

  test('lose their description behind a byte order mark', () =>
    expect(
      inspect({ [SKILL]: `\uFEFF${rule('description: Ships.')}` }).findings[0].message,
    ).toContain('byte order mark'));

  test.each([
    [{ [SKILL]: rule('disable-model-invocation: true') }, SKILL, 'only when you call it'],
    [
      { [SKILL]: 'One.', '.claude/skills/a/SKILL.md': 'Two.' },
      '.claude/skills/a/SKILL.md',
      'same name',
    ],
    [
      { [SKILL]: 'One.', [SETTINGS]: '{"chat.useAgentSkills": false}' },
      SKILL,
      `off in ${SETTINGS}`,
    ],
  ])('that are not listed say why', (files, name, reason) =>
    expect(fileOf(inspect(files), name).exclusion.reason).toContain(reason),
  );
});

describe('settings', () => {
  const KEY = 'chat.useAgentsMdFile';
  const USER = '../.config/Code/User/settings.json';
  const set = (value) => `\uFEFF{\r\n  // Ours\r\n  "${KEY}": ${value},\r\n}`;

  function reasonWith(files, { live, settings, folders = [ROOT] } = {}) {
    const host = hostWith({ 'AGENTS.md': 'Text.\n', ...files });
    const window = live && { settings: live, folders };
    const userConfig = { harness: 'copilot', options: { settings } };
    const model = new FolderModel({ root: ROOT, userConfig, window }, { host: () => host });
    return fileOf(model.inspect(model.topReaders.shown[0]), 'AGENTS.md').exclusion?.reason;
  }

  test.each([
    [{ [USER]: set(false) }, {}, 'in ~/.config/Code/User/settings.json'],
    [{ [USER]: set(false), [SETTINGS]: set(true) }, {}, undefined],
    [{ [SETTINGS]: set(false) }, { settings: { [KEY]: true } }, `in ${SETTINGS}`],
    [{}, { live: { [KEY]: false } }, "in the editor's settings"],
    [{ [SETTINGS]: set(false) }, { live: { [KEY]: false } }, `in ${SETTINGS}`],
    [{ [SETTINGS]: set(false) }, { live: { [KEY]: true } }, undefined],
    [{ [SETTINGS]: set(false) }, { live: { [KEY]: null } }, `in ${SETTINGS}`],
    [{}, { live: { [KEY]: true }, settings: { [KEY]: false } }, 'in the option settings'],
  ])('%j with %j', (files, launch, where) =>
    expect(reasonWith(files, launch)).toBe(where && `the setting ${KEY} is off ${where}`),
  );

  test('a wrong value is reported, and the default holds', () => {
    const inspection = inspect({ 'AGENTS.md': 'Text.\n', [SETTINGS]: set('"no"') });
    expect(inspection.findings[0].message).toBe(`${KEY} must be true or false.`);
    expect(attachedIn(inspection)).toEqual(['AGENTS.md']);
  });

  test('can add text and files, and move the block out of the system prompt', () => {
    const settings = {
      'github.copilot.chat.codeGeneration.instructions': [
        { text: 'No tabs.' },
        { file: 'style.md' },
      ],
      'github.copilot.chat.customInstructionsInSystemMessage': false,
    };
    const { assembly } = inspect({ 'style.md': 'Short.\n' }, { settings });
    const own = assembly.sections.filter(({ origin, kind }) => origin || kind === 'file');
    expect(own).toMatchObject([
      { text: 'No tabs.', message: 'user message' },
      { path: pathOf('style.md'), message: 'user message' },
    ]);
  });

  test('a folder that is not there is refused', () =>
    expect(() => inspect({ [OWN]: 'x' }, { folders: ['gone'] })).toThrow('which is not a folder'));
});

test('nothing leads out of an untrusted workspace', () => {
  const SECRET = rule('applyTo: "**"\ndescription: OUTSIDE', 'OUTSIDE\n');
  const settings = {
    ...LINKS_ON.settings,
    'chat.useCustomizationsInParentRepositories': true,
    'chat.instructionsFilesLocations': {
      '../out': true,
      '~/work/out': true,
      '/home/ada/work/o*': true,
    },
    'chat.agentSkillsLocations': { '../out': true },
    'chat.agentFilesLocations': { '../out': true },
    'github.copilot.chat.codeGeneration.instructions': [{ file: '../out/a.instructions.md' }],
  };
  const files = {
    '../work/.git/HEAD': '',
    '../work/AGENTS.md': SECRET,
    '../work/out/a.instructions.md': SECRET,
    '../work/out/s/SKILL.md': SECRET,
    [`../work/app/${OWN}`]: '[a](../../out/a.instructions.md)\n',
    '../work/app/CLAUDE.md': { symlink: '../AGENTS.md' },
    '../work/app/.github/instructions': { symlink: '../../out' },
    '../work/app/.github/skills': { symlink: '../../out' },
    '../work/app/.github/agents': { symlink: '../../out' },
    '../work/app/.prompt-inspector.json': JSON.stringify({ options: { settings } }),
    [`../work/app/${SETTINGS}`]:
      '{"github.copilot.chat.codeGeneration.useInstructionFiles": false}',
  };
  const root = pathOf('../work/app');
  const sourcesIn = ({ assembly }) => assembly.files.map(({ source }) => source?.text).join();
  expect(sourcesIn(inspect(files, {}, { root }))).toContain('OUTSIDE');
  const untrusted = inspect(files, {}, { root, untrustedRoot: root });
  expect(sourcesIn(untrusted)).not.toContain('OUTSIDE');
  expect(attachedIn(untrusted)).toEqual([`../work/app/${OWN}`]);
});
