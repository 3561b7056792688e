// An untrusted workspace points out of itself in every way that a harness allows.
import { expect, test } from 'vitest';
import { HARNESSES, reportOf } from '../../server/src/core';
import { unmirroredFilesIn } from '../../server/src/core/features/unmirrored-files';
import { hostWith, inspectEach, ROOT } from '../support/workspace.mjs';

const OUT = '/srv/outside';
const SKILL = '---\nname: s\ndescription: Private.\n---\nPrivate.';
const NAMES = ['AGENTS.md', 'SOUL.md', 'CLAUDE.md', 'GEMINI.md', 'LLXPRT.md', 'MEMORY.md'];
const FOLDERS = ['.claude', '.codex', '.gemini', '.llxprt', '.qoder', '.openhands', '.agents'];
const INNER = ['rules', 'skills', 'microagents', 'output-styles', 'prompts', 'memory'];
const each = (names, content) => Object.fromEntries(names.map((name) => [name, content]));
const link = (name = '') => ({ symlink: `${OUT}/${name}`.replace(/\/$/, '') });
const IMPORTS = `@${OUT}/a.md\n@../../../srv/outside/a.md\n@door/a.md\n`;

const OUTSIDE = {
  ...each(
    [...NAMES, 'a.md', 'rules/a.md', 'system.md'].map((name) => `${OUT}/${name}`),
    'Private.',
  ),
  ...each([`${OUT}/skills/s/SKILL.md`, `${OUT}/s/SKILL.md`], SKILL),
  ...each([`${OUT}/settings.json`, `${OUT}/openclaw.json`], '{}'),
  [`${OUT}/config.toml`]: '',
  '../.codex/config.toml': `[projects."${ROOT}"]\ntrust_level = "trusted"`,
};

const SETTINGS = JSON.stringify({
  context: { fileName: ['door/a.md', `${OUT}/a.md`], includeDirectories: [OUT, 'door'] },
  contextFileName: '../../../srv/outside/a.md',
  includeDirectories: [OUT],
  loadMemoryFromIncludeDirectories: true,
  autoMemoryDirectory: OUT,
  outputStyle: '../../door/a',
});
const VARIABLES = {
  GEMINI_SYSTEM_MD: `${OUT}/a.md`,
  ...each(['GEMINI_CLI_HOME', 'CODEX_HOME', 'LLXPRT_PROMPTS_DIR', 'LLXPRT_CONFIG_HOME'], OUT),
};
const withOptions = (options) => ({ '.prompt-inspector.json': JSON.stringify({ options }) });

const ESCAPES = {
  'linked files': each(NAMES, link('a.md')),
  'linked folders': each([...FOLDERS, 'skills', 'memory', 'src'], link()),
  'links inside its folders': each(
    FOLDERS.flatMap((folder) => INNER.map((inner) => `${folder}/${inner}`)),
    link(),
  ),
  'linked settings': {
    ...each(
      [
        ...FOLDERS.map((folder) => `${folder}/settings.json`),
        'openclaw.json',
        '.env',
        '.gitignore',
        '.prompt-inspector.json',
      ],
      link('settings.json'),
    ),
    '.codex/config.toml': link('config.toml'),
  },
  imports: each(NAMES, IMPORTS),
  settings: {
    ...each(
      FOLDERS.flatMap((folder) => [`${folder}/settings.json`, `${folder}/settings.local.json`]),
      SETTINGS,
    ),
    '.codex/config.toml': `model_instructions_file = "${OUT}/a.md"`,
    'openclaw.json': JSON.stringify({
      $include: `${OUT}/openclaw.json`,
      skills: { load: { extraDirs: [OUT] } },
      hooks: {
        internal: {
          entries: { 'bootstrap-extra-files': { paths: ['door/*.md', `${OUT}/AGENTS.md`] } },
        },
      },
    }),
  },
  'a workspace elsewhere': {
    ...each(NAMES, null),
    'openclaw.json': JSON.stringify({ agents: { defaults: { workspace: OUT } } }),
  },
  'a .env file': {
    '.env': Object.entries(VARIABLES)
      .map((pair) => pair.join('='))
      .join('\n'),
  },
  'a working folder': withOptions({ cwd: 'door', working_dir: 'door' }),
  variables: withOptions({ env: VARIABLES }),
  arguments: withOptions({ args: ['--system-prompt-file', `${OUT}/a.md`, '--cd', OUT] }),
  overrides: withOptions({ args: ['-c', `model_instructions_file=${OUT}/a.md`, '--add-dir', OUT] }),
  'files read': withOptions({
    reads: ['door/a.md'],
    activeFile: `${OUT}/a.md`,
    config: `${OUT}/openclaw.json`,
  }),
  'a capture': { '.prompt-inspector.json': JSON.stringify({ capture: 'door/a.md' }) },
};

/** The real paths outside that inspecting it reads. */
function readsOutside(harness, files, untrustedRoot) {
  const all = {
    ...OUTSIDE,
    ...each(NAMES, 'Text.'),
    '.git/HEAD': '',
    door: link(),
    ...files,
  };
  const plain = hostWith(
    Object.fromEntries(Object.entries(all).filter(([, content]) => content !== null)),
    { untrustedRoot },
  );
  const reads = [];
  const noting = (method) => (path) => {
    reads.push(plain.files.stat(path).realPath);
    return plain.files[method](path);
  };
  const host = { ...plain, files: { ...plain.files, read: noting('read'), open: noting('open') } };
  inspectEach(host, ROOT, { harness }).forEach(reportOf);
  return [...new Set(reads.filter((path) => path.startsWith(OUT)))];
}

test.for(Object.entries(ESCAPES))('%s: followed only with trust', ([, files]) => {
  const outside = (untrustedRoot) =>
    HARNESSES.flatMap(({ id }) =>
      readsOutside(id, files, untrustedRoot).map((path) => `${id} ${path}`),
    );
  expect(outside(undefined)).not.toEqual([]);
  expect(outside(ROOT)).toEqual([]);
});

test("other agents' files behind a link are named only with trust", () => {
  const files = {
    ...OUTSIDE,
    [`${OUT}/guidelines.md`]: '',
    ...each(['.cursor', '.junie'], link()),
  };
  const titles = (untrustedRoot) =>
    unmirroredFilesIn(hostWith(files, { untrustedRoot }), ROOT).map(({ title }) => title);
  expect(titles(undefined)).toEqual([
    '.cursor/rules/a.md',
    '.cursor/skills/s/SKILL.md',
    '.junie/guidelines.md',
  ]);
  expect(titles(ROOT)).toEqual([]);
});
