import { reportOf } from '../../server/src/core';
import { inspectFiles, treeFor } from '../support/workspace.mjs';

export const configWith = (systemPrompt, defaults = {}, agents = {}) => ({
  agents: { defaults: { systemPrompt, ...defaults }, ...agents },
});

export const withFiles = (files) => ({ sections: { projectContext: { files } } });

/** Inspects `files` beside an openclaw.json that holds `config`. */
export const inspectWith = (files, config = {}, userConfig = {}, hostOptions) =>
  inspectFiles(
    { 'openclaw.json': JSON.stringify(config), 'SOUL.md': 'Be kind.', ...files },
    { harness: 'wednesdayai', ...userConfig },
    hostOptions,
  );

export const sectionOf = (inspection, title) =>
  reportOf(inspection).sections.find((section) => section.title === title);

/** The files whose text is in the prompt, in order. */
export const sentTitles = (inspection) =>
  reportOf(inspection)
    .sections.filter(({ path, text }) => path && text)
    .map(({ title }) => title);

const flatten = (rows) => rows.flatMap((row) => [row, ...flatten(row.children ?? [])]);

export const rowOf = (inspection, label) =>
  flatten(treeFor(inspection)).find((row) => row.label === label);
