import { diagnosticsOf } from '../../server/src/core';
import { hostWith, modelOf, nameOf, ROOT } from '../support/workspace.mjs';

export const WORKSPACE = { 'AGENTS.md': 'Be brief.\n', 'SOUL.md': 'Calm.\n' };
export const CONFIG = '../.openclaw/openclaw.json';

/** The text of a config of 2026.9.6 whose shared workspace is `ROOT`. */
export const configOf = (defaults = {}, { agents, ...rest } = {}) =>
  JSON.stringify({
    meta: { lastTouchedVersion: '2026.9.6' },
    agents: { defaults: { workspace: ROOT, ...defaults }, ...agents },
    ...rest,
  });

export function inspectAll(files, { userConfig, ...options } = {}) {
  const model = modelOf(hostWith(files, options), ROOT, userConfig);
  return model.readers.map((reader) => model.inspect(reader));
}

/** What `check` says, a line each. */
export const check = (...args) =>
  diagnosticsOf(inspectAll(...args)).map(
    ({ path, severity, code, message }) => `${nameOf(path)} ${severity} ${code}: ${message}`,
  );
