import * as vscode from 'vscode';
import type { Picked } from '../../server/src/protocol';

const STORAGE_KEY = 'picks';

type Options = NonNullable<Picked['options']>;

/** The server and VS Code spell one folder's URI differently. */
const keyOf = (rootUri: string): string => vscode.Uri.parse(rootUri).toString();

const withoutUnset = (values: object): Options =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));

/** What the user picked for each opened folder. It beats the settings, and writes to no file. */
export class Picks {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** Not stored: a forgotten trial would make every figure wrong the next day. */
  private readonly trials = new Map<string, Options>();

  constructor(private readonly storage: vscode.Memento) {}

  private get all(): Readonly<Record<string, Picked>> {
    return this.storage.get(STORAGE_KEY, {});
  }

  of(rootUri: string): Picked {
    return this.all[keyOf(rootUri)] ?? {};
  }

  async set(rootUri: string, change: Picked): Promise<void> {
    const picked = withoutUnset({ ...this.of(rootUri), ...change });
    await this.storage.update(STORAGE_KEY, { ...this.all, [keyOf(rootUri)]: picked });
    this.changed.fire();
  }

  /** Another harness has other agents, kinds of session and captures. */
  setHarness(rootUri: string, harness: string | undefined): Promise<void> {
    return this.set(rootUri, { harness, agent: undefined, session: undefined, capture: undefined });
  }

  setOption(rootUri: string, name: string, value: unknown): Promise<void> {
    const options = withoutUnset({ ...this.of(rootUri).options, [name]: value });
    return this.set(rootUri, { options: Object.keys(options).length > 0 ? options : undefined });
  }

  clear(rootUri: string): Promise<void> {
    return this.set(rootUri, {
      harness: undefined,
      agent: undefined,
      session: undefined,
      capture: undefined,
      options: undefined,
    });
  }

  trialsOf(rootUri: string): Options {
    return this.trials.get(keyOf(rootUri)) ?? {};
  }

  /** `undefined` ends the trial of that option. */
  setTrials(rootUri: string, change: Options): void {
    this.trials.set(keyOf(rootUri), withoutUnset({ ...this.trialsOf(rootUri), ...change }));
    this.changed.fire();
  }

  /** The folder's settings as the server should see them. */
  over(rootUri: string, settings: { options?: object }): object {
    const options = { ...settings.options, ...this.of(rootUri).options, ...this.trialsOf(rootUri) };
    return { ...settings, ...this.of(rootUri), options };
  }
}
