import type { Connection } from 'vscode-languageserver/node';
import { HARNESSES, type InspectOptions, parseUserConfig, type UserConfig } from '../core';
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

/** The editor's own settings that a harness reads. No others are asked for, or kept. */
const EDITOR_KEYS = HARNESSES.flatMap(({ options }) =>
  Object.values(options).flatMap(({ editorKeys = [] }) => editorKeys),
);

type Values = Readonly<Record<string, unknown>>;
type Section = Values | null | undefined;

/** Editors write a dotted key whole, or as one object inside another. */
const valueAt = (all: Section, key: string): unknown =>
  all?.[key] ?? key.split('.').reduce<unknown>((inner, name) => (inner as Section)?.[name], all);

const editorValues = (valueOf: (key: string, index: number) => unknown): Values =>
  Object.fromEntries(EDITOR_KEYS.map((key, index) => [key, valueOf(key, index)]));

/** The editor's settings, for the window and for each of its folders. */
export class EditorSettings {
  private general: Section;
  private byFolder = new Map<string, Section>();
  private editorGeneral: Values = {};
  private editorByFolder = new Map<string, Values>();

  constructor(
    /** From the command line, which beats the editor. */
    private readonly flags: UserConfig,
    private readonly reportBadChoice: (message: string) => void,
  ) {}

  /** For an editor that sends its settings instead of waiting to be asked. */
  accept(all: unknown): void {
    this.general = (all as Record<string, Section> | null)?.[SETTINGS_SECTION] ?? this.general;
    if (all) this.editorGeneral = editorValues((key) => valueAt(all as Section, key));
  }

  async fetch(connection: Connection, folders: readonly string[]): Promise<void> {
    const scopes = [undefined, ...folders.map(uriOf)];
    const items = [SETTINGS_SECTION, ...EDITOR_KEYS].flatMap((section) =>
      scopes.map((scopeUri) => ({ section, scopeUri })),
    );
    const answers = ((await connection.workspace.getConfiguration(items)) ?? []) as Section[];
    const valuesIn = (scope: number): Values =>
      editorValues((_, index) => answers[(index + 1) * scopes.length + scope]);
    this.general = answers[0];
    this.byFolder = new Map(folders.map((folder, index) => [folder, answers[index + 1]]));
    this.editorGeneral = valuesIn(0);
    this.editorByFolder = new Map(folders.map((folder, index) => [folder, valuesIn(index + 1)]));
  }

  /** Our own client adds what the user picked to the settings, under `picks`, and its `profile`. */
  optionsFor(root: string): InspectOptions {
    const section = this.byFolder.get(root) ?? this.general;
    const editor = [section, section?.picks as Section].map((each) => this.userConfigIn(each));
    const { profile } = this.general ?? {};
    const window = {
      settings: this.editorByFolder.get(root) ?? this.editorGeneral,
      folders: [...this.byFolder.keys()],
      profile: typeof profile === 'string' ? profile : undefined,
    };
    return { root, userConfig: this.flags, editor, window };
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
