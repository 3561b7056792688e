import { HARNESSES, SESSION_NAMES, treeOf, type Row } from '../core';
import type { Overview, TreeRow } from '../protocol';
import { pathOf, uriOf } from './uris';
import type { Found, Window } from './window';

/** The workspace at that folder, or the one that considers that file. */
export function workspaceAt(window: Window, uri: string): Found | undefined {
  const path = pathOf(uri);
  if (path === undefined) return undefined;
  const workspaces = window.workspaces();
  return (
    workspaces.find(({ inspection }) => inspection.workspace.folder === path) ?? window.fileAt(path)
  );
}

export function overviewOf(window: Window, { root, inspection }: Found): Overview {
  const { host, harness, workspace, discovery, session } = inspection;
  const toTreeRow = ({ place, children, ...row }: Row): TreeRow => ({
    ...row,
    place: place && window.buffers.locate(host, place),
    children: children?.map(toTreeRow),
  });
  return {
    uri: uriOf(workspace.folder),
    rootUri: uriOf(root),
    rows: treeOf(inspection).map(toTreeRow),
    harness: { id: harness.id, version: discovery.release.version },
    harnesses: HARNESSES.map(({ id, name, releases }) => ({ id, name, releases })),
    agents: discovery.agents?.all ?? [],
    workspaces: window.workspaces().map((other) => ({
      uri: uriOf(other.inspection.workspace.folder),
      rootUri: uriOf(other.root),
      name: host.path.basename(other.inspection.workspace.folder),
      agent: other.inspection.discovery.agents?.active,
    })),
    session,
    sessions: harness.sessions.map((kind) => ({ kind, name: SESSION_NAMES[kind] })),
    limits: discovery.adjustableLimits,
  };
}
