// Who was checked, so that "No findings" is never taken for more than it says.
import type { Inspection } from '../analysis/rules';
import { displayPath } from '../base/files/paths';
import { countOf, listOf } from '../base/text/wording';
import { isDetected } from '../contract/harness';
import { startFolderOf } from '../engine/readers';
import type { SessionKind } from '../model/assembly';

/** Scripts read this shape: add to it, and never change or remove a field. */
export interface CheckedReader {
  /** A harness's id. */
  readonly harness: string;
  readonly name: string;
  readonly version: string;
  readonly evidence: string;
  /** True when nothing in the workspace itself shows that this harness is used. */
  readonly isAssumed: boolean;
  readonly workspace: string;
  readonly agent: string | null;
  readonly sessions: readonly SessionKind[];
  /** Those that it is started in. */
  readonly folders: readonly string[];
}

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

/** An entry for each harness, workspace and agent. */
export function checkedReaders(inspections: readonly Inspection[]): CheckedReader[] {
  return inspections
    .filter(({ reader }) => !reader.startedIn && !reader.session)
    .map(({ harness, workspace, discovery }) => {
      const own = inspections.filter((each) => each.workspace === workspace);
      return {
        harness: harness.id,
        name: harness.name,
        version: discovery.release.version,
        evidence: workspace.evidence,
        isAssumed: !isDetected(workspace),
        workspace: workspace.folder,
        agent: discovery.agents?.active ?? null,
        sessions: distinct(own.map(({ session }) => session)),
        folders: distinct(own.map(startFolderOf)),
      };
    });
}

/** "Checked Claude Code and Codex (assumed; 3 working folders)." It holds none of the user's text. */
export function describeChecked(checked: readonly CheckedReader[]): string {
  const names = distinct(checked.map(({ name }) => name)).map((name) => {
    const own = checked.filter((each) => each.name === name);
    const agents = own.filter(({ agent }) => agent !== null).length;
    const folders = own.flatMap((each) => each.folders).length;
    const facts = [
      own.every(({ isAssumed }) => isAssumed) && 'assumed',
      agents > 1 && countOf(agents, 'agents'),
      agents === 0 && folders > 1 && countOf(folders, 'working folders'),
    ].filter(Boolean);
    return facts.length > 0 ? `${name} (${facts.join('; ')})` : name;
  });
  return `Checked ${listOf(names, names.length)}.`;
}

/** "Codex started in api", "OpenClaw (night)". */
export function describeReader({
  host,
  harness,
  workspace,
  discovery,
  startedIn,
}: Inspection): string {
  const agent =
    harness.isAssistant &&
    (discovery.agents?.all.length ?? 0) > 1 &&
    `(${discovery.agents?.active})`;
  const folder = startedIn && `started in ${displayPath(host, workspace.folder, startedIn)}`;
  return [harness.name, agent, folder].filter(Boolean).join(' ');
}
