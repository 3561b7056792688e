import * as vscode from 'vscode';
import type { Picked, WorkspaceInfo } from '../../server/src/protocol';
import { withOptions, withoutUnset, type PickedOptions } from './picked';

const STORAGE_KEY = 'picks';

/** The opened folder, and the harness in it that is being looked at. */
type Scope = Pick<WorkspaceInfo, 'rootUri' | 'harness'>;

/** The server and VS Code spell one folder's URI differently. */
const keyOf = (rootUri: string): string => vscode.Uri.parse(rootUri).toString();

/** What the user picked for each opened folder. It beats the settings, and writes to no file. */
export class Picks {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** By folder and harness. Not stored: a forgotten trial would make every figure wrong the next day. */
  private readonly trials = new Map<string, Record<string, PickedOptions>>();

  constructor(private readonly storage: vscode.Memento) {}

  private get all(): Readonly<Record<string, Picked>> {
    return this.storage.get(STORAGE_KEY, {});
  }

  of(rootUri: string): Picked {
    return this.all[keyOf(rootUri)] ?? {};
  }

  async replace(rootUri: string, picked: Picked): Promise<void> {
    await this.storage.update(STORAGE_KEY, { ...this.all, [keyOf(rootUri)]: withoutUnset(picked) });
    this.changed.fire();
  }

  /** An agent, a session or a capture is of one harness, so picking one picks that harness too. */
  set({ rootUri, harness, isUsualHarness }: WorkspaceInfo, change: Picked): Promise<void> {
    const picked = this.of(rootUri);
    return this.replace(rootUri, {
      ...(isUsualHarness ? picked : { harness, options: picked.options }),
      ...change,
    });
  }

  setOption({ rootUri, harness }: Scope, name: string, value: unknown): Promise<void> {
    return this.replace(rootUri, withOptions(this.of(rootUri), harness, { [name]: value }));
  }

  trialsOf({ rootUri, harness }: Scope): PickedOptions {
    return this.trials.get(keyOf(rootUri))?.[harness] ?? {};
  }

  /** `undefined` ends the trial of that option. */
  setTrials(scope: Scope, change: PickedOptions): void {
    const key = keyOf(scope.rootUri);
    const own = withoutUnset({ ...this.trialsOf(scope), ...change });
    this.trials.set(key, { ...this.trials.get(key), [scope.harness]: own });
    this.changed.fire();
  }

  /** The folder's settings as the server should see them. */
  over(rootUri: string, settings: object): object {
    const picks = Object.entries(this.trials.get(keyOf(rootUri)) ?? {}).reduce(
      (picked, [harness, options]) => withOptions(picked, harness, options),
      this.of(rootUri),
    );
    return { ...settings, picks };
  }
}
