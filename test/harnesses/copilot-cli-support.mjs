import { diagnosticsOf } from '../../server/src/core';
import { hostWith, inspectFiles, modelOf, nameOf, ROOT } from '../support/workspace.mjs';

export const GIT = { '.git/HEAD': '' };
export const INSTALLED = { '../.copilot/config.json': '{}' };
export const OWN = '.github/copilot-instructions.md';
export const RULE = '.github/instructions/a.instructions.md';

export const headed = (header, body = 'Text.\n') => `---\n${header}\n---\n${body}`;

export const cliIn = (files, options = {}, userConfig = {}, hostOptions = {}) =>
  inspectFiles(
    { ...GIT, ...files },
    { harness: 'copilot-cli', options, ...userConfig },
    hostOptions,
  );

export const messagesOf = ({ findings }) =>
  findings.map(({ severity, message }) => `${severity}: ${message}`);

/** What `check` says, with every harness that is detected. */
export function checked(files, userConfig) {
  const model = modelOf(hostWith({ ...GIT, ...files }), ROOT, userConfig);
  const findings = diagnosticsOf(model.readers.map((reader) => model.inspect(reader)));
  return messagesOf({ findings });
}

/** The files whose text is sent, in order. */
export const sentBy = ({ assembly }) =>
  assembly.sections.filter((each) => each.path && !each.catalogue).map(({ path }) => nameOf(path));

export const fileIn = ({ assembly }, name) =>
  assembly.files.find(({ path }) => nameOf(path) === name);
