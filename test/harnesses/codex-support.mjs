import { renderPrompt } from '../../server/src/core';
import { inspectFiles, nameOf, ROOT } from '../support/workspace.mjs';

export const CODEX = { harness: 'codex' };
export const USER_CONFIG = '../.codex/config.toml';
export const PROJECT_CONFIG = '.codex/config.toml';

export const budget = (bytes) => `project_doc_max_bytes = ${bytes}\n`;

export const trust = (level, folder = ROOT) =>
  `[projects.${JSON.stringify(folder)}]\ntrust_level = "${level}"\n`;

/** Codex, started in the folder `cwd` of a repository. */
export const codexIn = (files, cwd = '', options = {}, machine = {}) =>
  inspectFiles(
    { '.git/HEAD': '', ...files },
    { ...CODEX, options },
    { root: cwd ? `${ROOT}/${cwd}` : ROOT, ...machine },
  );

/** What stands between the wrapper's tags. */
export const bodyOf = (inspection) =>
  /<INSTRUCTIONS>\n(.*)\n<\/INSTRUCTIONS>/s.exec(renderPrompt(inspection, 'whole'))?.[1];

export const statuses = ({ assembly }) =>
  Object.fromEntries(assembly.files.map(({ path, status }) => [nameOf(path), status]));
