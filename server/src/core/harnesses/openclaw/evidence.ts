// How far a folder's files show it to be a workspace. Any project may have a page called MEMORY.md.
import type { Host } from '../../base/files/host';
import { listOf } from '../../base/text/wording';
import type { Workspace } from '../../contract/harness';
import { intendedName, isFileName, type FileName } from './releases';

/** The other names count one each. */
const WEIGHTS: Partial<Record<FileName, number>> = {
  'SOUL.md': 4,
  'IDENTITY.md': 2,
  'HEARTBEAT.md': 2,
};
const SURE = 4;

const knownNamesIn = (host: Host, folder: string): FileName[] =>
  host.files
    .list(folder)
    .map(({ name }) => name)
    .filter(isFileName);

/** Whether a project's documentation could have a page of this name, in any case. */
export const isPageName = (name: string): boolean =>
  !['AGENTS.md', 'SOUL.md'].includes(intendedName(name) ?? '');

export const isSurelyWorkspace = (host: Host, folder: string): boolean =>
  knownNamesIn(host, folder).reduce((total, name) => total + (WEIGHTS[name] ?? 1), 0) >= SURE;

/** `undefined` without a sign. Other tools use AGENTS.md and BOOTSTRAP.md too, so those are none. */
export function workspaceBySigns(host: Host, folder: string): Workspace | undefined {
  const names = knownNamesIn(host, folder);
  const signs = names.filter((name) => name !== 'AGENTS.md' && name !== 'BOOTSTRAP.md');
  if (signs.length === 0) return undefined;
  const found = listOf(signs, 3);
  const evidence = `found ${found}`;
  if (isSurelyWorkspace(host, folder)) return { folder, evidence, confidence: 'strong' };
  return names.some((name) => name === 'AGENTS.md' || name in WEIGHTS)
    ? { folder, evidence, confidence: 'fair' }
    : { folder, evidence: `assumed, as there is only ${found}`, confidence: 'assumed' };
}
