/** The messages beyond standard LSP. This is the one server file that the client may import. */
import type { WorkspaceEdit } from 'vscode-languageserver/node';
import type {
  FitChoices,
  HookOutcome,
  UserConfig,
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
export type { FitChoices };

export const SETTINGS_SECTION = 'promptInspector';

/** The command of every code action. Its argument is the fix's id. */
export const APPLY_FIX = 'promptInspector.applyFix';

/** The command of the link in a hover. Its arguments are a URI and a position. */
export const SHOW_DETAILS = 'promptInspector.showDetails';

export interface FixFile {
  /** Only `edit` is the editor's to do. The server writes the others to the disk. */
  readonly action: 'create' | 'recode' | 'edit' | 'delete';
  readonly uri: string;
  /** Differs from `uri` for a file that is renamed. */
  readonly oldUri: string;
  readonly before: string;
  readonly after: string;
  readonly newText?: Range;
}

export interface PreparedFix {
  readonly edit: WorkspaceEdit;
  /** The whole title, when the menu had no room for it. */
  readonly news?: string;
  /** In the order in which they must reach the disk. */
  readonly files: readonly FixFile[];
}

/** What the server writes before the editor's edit, or after that is saved. */
export type Stage = 'before' | 'after';

export interface Refused {
  readonly refusal: string;
}

export interface InitializationOptions {
  /** True in a workspace that the user has not trusted. */
  readonly isUntrusted?: boolean;
  /** What a click on a code lens runs. Without it a lens is only text. */
  readonly lensCommand?: string;
  /** What lets the user choose what Fit to budget keeps. It is given a URI and a range. */
  readonly chooseCommand?: string;
}

export interface Place {
  readonly uri: string;
  readonly range: Range;
}

/** A row's `reader` is the URI of that prompt. */
export type TreeRow = Row<Place, string>;

/** What a user can pick. An absent key leaves that to the settings and the project file. */
export type Picked = Readonly<
  Pick<UserConfig, 'harness' | 'agent' | 'session' | 'capture' | 'options'>
>;

export interface WorkspaceInfo {
  /**
   * The workspace's folder, or the one that it is started in, which names it in requests.
   * It has a query if this is not the harness and agent that the folder usually shows.
   */
  readonly uri: string;
  /** The opened folder that it was found from, which is the scope of its settings. */
  readonly rootUri: string;
  readonly name: string;
  /** A harness's id. */
  readonly harness: string;
  /** False for one that is only being looked at. */
  readonly isUsualHarness: boolean;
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

export interface Offered extends Pickers {
  /** The agents of the other harnesses that are checked. */
  readonly others: readonly { readonly name: string; readonly uri: string }[];
}

export interface Prompt {
  readonly text: string;
  readonly harnessName: string;
  /** Whether lines in brackets stand for built-in text. */
  readonly hasPlaceholders: boolean;
  /** Why the capture cannot be relied on, and the step that makes one. */
  readonly captureWarning?: string;
  readonly captureAdvice?: string;
  readonly mayRecord: boolean;
}

/** What a recording runs and what it cannot show, as sentences; or why there is none. */
export type RecordOutcome =
  Refused | { readonly announcement: readonly string[]; readonly caveats: readonly string[] };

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
  /** Both are empty when there is no plan. */
  readonly moves: readonly { label: string; detail: string; price: string; isKept: boolean }[];
  readonly files: readonly { uri: string; before: string; after: string }[];
}

/** Client to server. A null result means that no workspace, or no input file, is there. */
export interface Requests {
  /** The first of `uris` that is a workspace or one of its files decides; else the first workspace. */
  'promptInspector/overview': {
    params: { uris: readonly string[]; view?: View };
    result: Overview | null;
  };
  'promptInspector/pickers': { params: { uri: string }; result: Offered | null };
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
  /** What a hover leaves out, as Markdown. */
  'promptInspector/details': { params: { uri: string; position: Position }; result: string | null };
  /** Runs the real program, if the user has confirmed that. It can be cancelled. */
  'promptInspector/record': {
    params: { uri: string; isConfirmed: boolean };
    result: RecordOutcome | null;
  };
  'promptInspector/hookHarnesses': {
    params: object;
    result: { id: string; name: string }[] | null;
  };
  /** Installs or removes the hook. The result is what was done and what the user must still do. */
  'promptInspector/setHook': {
    params: { harness: string; isWanted: boolean };
    result: HookOutcome | Refused | null;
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
  /** Narrows the last plan to some of its moves, given by their indexes. */
  'promptInspector/planMoves': {
    params: { uri: string; kept: readonly number[] };
    result: PlanPreview | null;
  };
  /** The id of the last plan, as a fix. */
  'promptInspector/planFix': { params: { uri: string }; result: string | null };
  /** The entries that Fit to budget could move, for the finding at that place. */
  'promptInspector/fitChoices': { params: Place; result: FitChoices | null };
  /** The id of the fix that keeps those of the last choices, given by their indexes. */
  'promptInspector/fitFix': { params: { kept: readonly number[] }; result: string | null };
  /** Checks a fix against the files as they are now. It writes nothing. */
  'promptInspector/prepareFix': { params: { id: string }; result: PreparedFix | Refused | null };
  /** Writes one stage of a prepared fix, or takes it back. */
  'promptInspector/writeFix': {
    params: { id: string; stage: Stage; isUndo?: boolean };
    result: 'done' | Refused | null;
  };
  /** The edit that moves the picks to the project file, but for `remaining`. Null if that is broken. */
  'promptInspector/save': {
    params: { uri: string; picked: Picked };
    result: { uri: string; edit: WorkspaceEdit; remaining: Picked } | null;
  };
  /** Why the harness would refuse that value for a launch option or for `capture`. Null when it would not. */
  'promptInspector/validate': {
    params: { uri: string; name: string; value: unknown };
    result: string | null;
  };
}

/** Server to client, with no parameters: earlier results are out of date. */
export const CHANGED = 'promptInspector/changed';
