import type { Host } from '../base/files/host';

/** Hooks that are entries in a JSON file of the user's own. Three harnesses share that shape. */
export interface SettingsHooks {
  readonly kind: 'settings';
  file(host: Host): string;
  /** Those that follow a tool call. */
  readonly events: readonly string[];
  /** For the tools that can write a file. */
  readonly matcher: string;
  /** In the harness's own unit. */
  readonly timeout: number;
  /** What the user must still do, as a sentence. */
  readonly step: string;
}

/** What the user must still do. */
interface Step {
  readonly advice: string;
  readonly command?: string;
}

/** A plugin, which the user links into the harness. */
export interface PluginHooks {
  readonly kind: 'plugin';
  /** By name. With no launcher, they make a plugin that does nothing. */
  files(launcher: string | undefined): Readonly<Record<string, string>>;
  /** The folder is quoted for a shell. */
  step(folder: string): Step;
  readonly removalStep: Step;
}

/** How a harness is made to run `prompt-inspector hook` after a tool call. */
export type HookSupport = SettingsHooks | PluginHooks;

/** What installing or uninstalling did, as a sentence, and what is left to the user. */
export interface HookOutcome extends Partial<Step> {
  readonly done: string;
}

export const HOOK_SECONDS = 30;
