import { renderPrompt } from '../../server/src/core';
import { inspectFiles, pathOf } from '../support/workspace.mjs';

export const SOUL = '../.openhands/SOUL.md';
export const PROJECT_FILE = '.prompt-inspector.json';

/** With both skill loaders on and no date, unless `options` says otherwise. */
export const inspectWith = (files, options = {}, machine = {}) =>
  inspectFiles(
    files,
    {
      harness: 'openhands',
      options: {
        load_project_skills: true,
        load_user_skills: true,
        current_datetime: null,
        ...options,
      },
    },
    machine,
  );

export const projectFile = (options) => ({
  [PROJECT_FILE]: JSON.stringify({ harness: 'openhands', options }, undefined, 2),
});

export const fileNamed = ({ assembly }, name) =>
  assembly.files.find(({ path }) => path === pathOf(name));

export const staticOf = (inspection) => renderPrompt(inspection, 'stable');
export const dynamicOf = (inspection) => renderPrompt(inspection, 'volatile');

export const skill = (frontMatter, body = 'Body.') => `---\n${frontMatter}\n---\n${body}\n`;
