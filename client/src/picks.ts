import * as vscode from 'vscode';
import type { SessionKind } from '../../server/src/protocol';

const STORAGE_KEY = 'picks';

/** An absent key leaves the choice to the settings and the project file. */
export interface Picked {
  readonly harness?: string;
  readonly agent?: string;
  readonly session?: SessionKind;
}

type Limits = Readonly<Record<string, number>>;

/** The server and VS Code spell one folder's URI differently. */
const keyOf = (rootUri: string): string => vscode.Uri.parse(rootUri).toString();

/** What the user picked for each opened folder. It beats the settings, and writes to no file. */
export class Picks {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** Not stored: a forgotten trial would make every figure wrong the next day. */
  private readonly trials = new Map<string, Limits>();

  constructor(private readonly storage: vscode.Memento) {}

  private get all(): Readonly<Record<string, Picked>> {
    return this.storage.get(STORAGE_KEY, {});
  }

  of(rootUri: string): Picked {
    return this.all[keyOf(rootUri)] ?? {};
  }

  async set(rootUri: string, change: Picked): Promise<void> {
    const entries = Object.entries({ ...this.of(rootUri), ...change });
    const picked = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    await this.storage.update(STORAGE_KEY, { ...this.all, [keyOf(rootUri)]: picked });
    this.changed.fire();
  }

  trialsOf(rootUri: string): Limits {
    return this.trials.get(keyOf(rootUri)) ?? {};
  }

  setTrials(rootUri: string, limits: Limits): void {
    this.trials.set(keyOf(rootUri), limits);
    this.changed.fire();
  }

  /** The folder's settings as the server should see them. */
  over(rootUri: string, settings: { options?: object }): object {
    const options = { ...settings.options, ...this.trialsOf(rootUri) };
    return { ...settings, ...this.of(rootUri), options };
  }
}
