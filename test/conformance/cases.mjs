import { memoryHost } from '../support/memory-host.mjs';
import { expand } from './case-files.mjs';

export { inspectAt } from '../support/workspace.mjs';
export { expand, readCases } from './case-files.mjs';

/** A machine with a case's files below `base`. */
export function hostForCase(base, files, options) {
  const contentOf = (value) => {
    if (value.base64 !== undefined) return Buffer.from(value.base64, 'base64');
    return value.hardlink ? { hardlink: `${base}/${value.hardlink}` } : expand(value);
  };
  const entries = Object.entries(files).map(([name, value]) => [
    `${base}/${name}`,
    contentOf(value),
  ]);
  return memoryHost(Object.fromEntries(entries), { home: `${base}/home`, ...options });
}
