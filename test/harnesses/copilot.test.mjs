import { describe, expect, test } from 'vitest';
import { FolderModel } from '../../server/src/core';
import { renderPrompt } from '../../server/src/core/model/render';
import {
  applyFix,
  confidenceIn,
  fixesFor,
  fixFiles,
  hostWith,
  nameOf,
  pathOf,
  ROOT,
  summarise,
} from '../support/workspace.mjs';
import {
  OWN,
  RULE,
  SETTINGS,
  LINKS_ON,
  rule,
  inspect,
  fileOf,
  attachedIn,
  warningsIn,
} from './copilot-support.mjs';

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
