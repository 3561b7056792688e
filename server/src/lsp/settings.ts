import type { Connection } from 'vscode-languageserver/node';
import { type InspectOptions, parseUserConfig, type UserConfig } from '../core';
import { SETTINGS_SECTION } from '../protocol';
import { uriOf } from './uris';

const USER_CONFIG_KEYS = [
  'harness',
  'agent',
  'session',
  'capture',
  'tokenizer',
  'contextWindow',
  'options',
  'budgets',
  'cache',
  'rules',
];

type Section = Readonly<Record<string, unknown>> | null | undefined;

/** The editor's settings, for the window and for each of its folders. */
export class EditorSettings {
  private general: Section;
  private byFolder = new Map<string, Section>();

  constructor(
    /** From the command line, which beats the editor. */
    private readonly flags: UserConfig,
    private readonly reportBadChoice: (message: string) => void,
  ) {}

  /** For an editor that sends its settings instead of waiting to be asked. */
  accept(all: unknown): void {
    this.general = (all as Record<string, Section> | null)?.[SETTINGS_SECTION] ?? this.general;
  }

  async fetch(connection: Connection, folders: readonly string[]): Promise<void> {
    const items = [undefined, ...folders].map((folder) => ({
      section: SETTINGS_SECTION,
      scopeUri: folder && uriOf(folder),
    }));
    const [general, ...scoped] = ((await connection.workspace.getConfiguration(items)) ??
      []) as Section[];
    this.general = general;
    this.byFolder = new Map(folders.map((folder, index) => [folder, scoped[index]]));
  }

  /** Our own client adds what the user picked to the settings, under `picks`. */
  optionsFor(root: string): InspectOptions {
    const section = this.byFolder.get(root) ?? this.general;
    const editor = [section, section?.picks as Section].map((each) => this.userConfigIn(each));
    return { root, userConfig: this.flags, editor };
  }

  /** An empty setting is no choice, so that the project file applies. */
  private userConfigIn(section: Section): UserConfig {
    const entries = Object.entries(section ?? {}).filter(
      ([key, value]) => USER_CONFIG_KEYS.includes(key) && value !== '' && value !== null,
    );
    const { userConfig, errors } = parseUserConfig(Object.fromEntries(entries));
    for (const { message } of errors) this.reportBadChoice(message);
    return userConfig;
  }

  isOn(root: string, feature: 'hover' | 'codeLens' | 'history'): boolean {
    return (this.byFolder.get(root) ?? this.general)?.[feature] !== false;
  }
}
