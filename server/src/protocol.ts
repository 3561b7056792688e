/** The messages beyond standard LSP. This is the one server file that the client may import. */
import type { PromptPart, Range, Row, RowKind, SessionKind, Totals } from './core';

export type { PromptPart, RowKind, SessionKind, Totals };

export const SETTINGS_SECTION = 'promptInspector';

export interface InitializationOptions {
  /** True in a workspace that the user has not trusted. */
  readonly isUntrusted?: boolean;
  /** What a click on a code lens runs. Without it a lens is only text. */
  readonly lensCommand?: string;
}

export type TreeRow = Row<{ readonly uri: string; readonly range: Range }>;

/** One workspace as the sidebar shows it, with all that its pickers offer. */
export interface Overview {
  /** The workspace's folder, which names it in other requests. */
  readonly uri: string;
  /** The opened folder that it was found from, which is the scope of its settings. */
  readonly rootUri: string;
  readonly rows: readonly TreeRow[];
  readonly harness: { readonly id: string; readonly version: string };
  readonly harnesses: readonly { id: string; name: string; releases: readonly string[] }[];
  readonly agents: readonly string[];
  /** Every workspace in the window, this one included. */
  readonly workspaces: readonly { uri: string; rootUri: string; name: string; agent?: string }[];
  readonly session: SessionKind;
  readonly sessions: readonly { kind: SessionKind; name: string }[];
  readonly limits: readonly { label: string; option: string; value: number }[];
}

export interface Prompt {
  readonly text: string;
  readonly harnessName: string;
  /** Whether lines in brackets stand for built-in text. */
  readonly hasPlaceholders: boolean;
}

/** Client to server. A null result means that no workspace, or no input file, is there. */
export interface Requests {
  /** The first of `uris` that is a workspace or one of its files decides; else the first workspace. */
  'promptInspector/overview': { params: { uris: readonly string[] }; result: Overview | null };
  'promptInspector/prompt': { params: { uri: string; part: PromptPart }; result: Prompt | null };
  'promptInspector/totals': {
    params: { uri: string; selections: readonly Range[] };
    result: Totals | null;
  };
}

/** Server to client, with no parameters: earlier results are out of date. */
export const CHANGED = 'promptInspector/changed';
