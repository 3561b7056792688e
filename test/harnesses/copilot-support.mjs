import { inspectFiles, nameOf, pathOf, summarise } from '../support/workspace.mjs';

export const OWN = '.github/copilot-instructions.md';
export const RULE = '.github/instructions/a.instructions.md';
export const SETTINGS = '.vscode/settings.json';
export const LINKS_ON = { settings: { 'chat.includeReferencedInstructions': true } };

export const rule = (header, body = 'Be exact.\n') => `---\n${header}\n---\n${body}`;
export const inspect = (files, options, host) =>
  inspectFiles(files, { harness: 'copilot', options }, host);
export const fileOf = ({ assembly }, name) =>
  assembly.files.find(({ path }) => path === pathOf(name));
export const attachedIn = ({ assembly }) =>
  assembly.sections.flatMap(({ kind, catalogue, path }) =>
    kind === 'file' && !catalogue ? nameOf(path) : [],
  );
export const warningsIn = (inspection) =>
  summarise(inspection).filter((line) => /warning|error/.test(line));
