/** The messages beyond standard LSP. This is the one server file that the client may import. */
import type { WorkspaceEdit } from 'vscode-languageserver';
import type {
  Choices,
  Offer,
  OptionChoice,
  Pickers,
  Picture,
  Position,
  PromptPart,
  Range,
  Row,
  RowKind,
  SummaryLine,
  Totals,
  TracedPrompt,
  TracedSection,
} from './core';

export type {
  Offer,
  OptionChoice,
  Pickers,
  Position,
  PromptPart,
  Range,
  RowKind,
  Totals,
  TracedPrompt,
  TracedSection,
};

export type { Bar, Cell, Dial, Gauge, Mark, Picture, Reach, Slice, Weight } from './core';

export const SETTINGS_SECTION = 'promptInspector';

/** The `data` of a code action that only saves a file as UTF-8. */
export interface Recoding {
  readonly uri: string;
  readonly text: string;
}

export interface InitializationOptions {
  /** True in a workspace that the user has not trusted. */
  readonly isUntrusted?: boolean;
  /** What a click on a code lens runs. Without it a lens is only text. */
  readonly lensCommand?: string;
}

export interface Place {
  readonly uri: string;
  readonly range: Range;
}

export type TreeRow = Row<Place>;

/** What a user can pick. An absent key leaves that to the settings and the project file. */
export type Picked = Readonly<
  Pick<Choices, 'harness' | 'agent' | 'session' | 'capture' | 'options'>
>;

export interface WorkspaceInfo {
  /** The workspace's folder, or the one that it is started in, which names it in requests. */
  readonly uri: string;
  /** The opened folder that it was found from, which is the scope of its settings. */
  readonly rootUri: string;
  readonly name: string;
  readonly agent?: string;
}

/** The sidebar shows one harness's prompt, or which agent reads which file. */
export type View = 'prompt' | 'readers';

/** One workspace as the sidebar shows it. */
export interface Overview extends WorkspaceInfo {
  readonly view: View;
  readonly rows: readonly TreeRow[];
  /** Every workspace in the window, this one included. */
  readonly workspaces: readonly WorkspaceInfo[];
}

export interface Prompt {
  readonly text: string;
  readonly harnessName: string;
  /** Whether lines in brackets stand for built-in text. */
  readonly hasPlaceholders: boolean;
  /** Why the capture cannot be relied on, and the step that makes one. */
  readonly captureWarning?: string;
  readonly captureAdvice?: string;
}

export type ComparedLine = Omit<SummaryLine, 'place'> & { readonly place?: Place };

export interface Compared {
  readonly before: { readonly label: string; readonly text: string };
  readonly after: { readonly label: string; readonly text: string };
  readonly summary: readonly ComparedLine[];
}

/** The moves that would keep the cache, before any is made. */
export interface PlanPreview {
  /** What the plan gains, or why there is none. */
  readonly verdict: string;
  readonly details: readonly string[];
  /** Empty when there is no plan. */
  readonly files: readonly { uri: string; before: string; after: string }[];
}

/** Client to server. A null result means that no workspace, or no input file, is there. */
export interface Requests {
  /** The first of `uris` that is a workspace or one of its files decides; else the first workspace. */
  'promptInspector/overview': {
    params: { uris: readonly string[]; view?: View };
    result: Overview | null;
  };
  'promptInspector/pickers': { params: { uri: string }; result: Pickers | null };
  /** `sources` are the files that the picture's places are in. */
  'promptInspector/picture': {
    params: { uri: string };
    result: { picture: Picture<Place>; sources: readonly string[] } | null;
  };
  'promptInspector/prompt': { params: { uri: string; part: PromptPart }; result: Prompt | null };
  'promptInspector/traced': { params: { uri: string }; result: TracedPrompt | null };
  /** From a position in a workspace's final prompt to its file. Null too for the harness's text. */
  'promptInspector/source': { params: { uri: string; position: Position }; result: Place | null };
  /** From a file's line to the final prompt. */
  'promptInspector/sighting': {
    params: { uri: string; position: Position };
    result: { workspace: WorkspaceInfo; ranges: Range[]; absence?: string } | null;
  };
  'promptInspector/totals': {
    params: { uri: string; selections: readonly Range[] };
    result: Totals | null;
  };
  /** What the final prompt can be compared with. */
  'promptInspector/offers': { params: { uri: string }; result: Offer[] | null };
  /** `against` is spelt as for `diff --against`. */
  'promptInspector/compare': {
    params: { uri: string; against: string };
    result: Compared | { error: string } | null;
  };
  /** It takes a while, and can be cancelled. */
  'promptInspector/plan': { params: { uri: string }; result: PlanPreview | null };
  /** The last plan as one edit. Null too when one of its files has changed since. */
  'promptInspector/planEdit': { params: { uri: string }; result: WorkspaceEdit | null };
  /** The edit that writes the picks to the project file. Null too when that file is broken. */
  'promptInspector/save': {
    params: { uri: string; picked: Picked };
    result: { uri: string; edit: WorkspaceEdit } | null;
  };
}

/** Server to client, with no parameters: earlier results are out of date. */
export const CHANGED = 'promptInspector/changed';
