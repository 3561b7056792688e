import type { GenericSchema } from 'valibot';
import type { Location } from '../base/text/spans';
import type { EditorWindow } from '../config/user-config';

/** A launch option, as `--set`, the project file and the editor's picker know it. */
export interface Option {
  /** Its message says what is expected, as in "true or false". */
  readonly schema: GenericSchema;
  /** One short sentence. */
  readonly description: string;
  /** How the editor asks for it. `json` is any other value, typed as JSON. */
  readonly input: 'text' | 'number' | 'boolean' | 'file' | 'folder' | 'json';
  /** Values to offer beside typing one. */
  readonly suggestions?: readonly unknown[];
  /** True for a limit that is only being tried, and that the real harness does not have. */
  readonly isTrial?: boolean;
  /** For an option that stands for the editor's own settings: those to pass in `Launch.window`. */
  readonly editorKeys?: readonly string[];
}

/** The name of the option, in a harness that has it, for a file that the agent has touched. */
export const ACTIVE_FILE_OPTION = 'activeFile';

/** The name of the option, in a harness that has it, for the folder that it is started in. */
export const WORKING_FOLDER_OPTION = 'cwd';

/** How the harness is started. */
export interface Launch {
  /** The folder that the user opened; workspaces are usually at or below it. */
  readonly root: string;
  /** True when the user named this harness, so that it needs no sign. */
  readonly isChosen: boolean;
  readonly version?: string;
  /** An earlier guess at the release, used instead of guessing again. */
  readonly guessedVersion?: string;
  readonly agent?: string;
  /** Only this harness's, and already checked against their schemas. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Absent on the command line. */
  readonly window?: EditorWindow;
  /** Resolves a path given in that option, from wherever the option was set. */
  resolveOption(name: string, path: string): string;
  /** Its value in the project file; or, if it was set elsewhere, the start of that file. */
  locateOption(name: string): Location & { readonly isInFile: boolean };
}
