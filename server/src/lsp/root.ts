import {
  ChoiceError,
  findTargets,
  guestTargets,
  inspect,
  isEvident,
  keysOf,
  projectFolders,
  readersOf,
  without,
  type Choices,
  type FileReader,
  type History,
  type Host,
  type Inspection,
  type Readers,
  type Target,
} from '../core';

interface Result {
  readonly inspection: Inspection;
  /** The real paths of the files that went into it. */
  readonly reads: ReadonlySet<string>;
}

function recording(host: Host): { host: Host; reads: Set<string> } {
  const reads = new Set<string>();
  const files: FileReader = {
    stat: (path) => host.files.stat(path),
    list: host.files.list,
    open: (path) => host.files.open(path),
    read(path) {
      reads.add(host.files.stat(path)?.realPath ?? path);
      return host.files.read(path);
    },
  };
  return { host: { ...host, files }, reads };
}

/** One opened folder, with its workspaces. After a keystroke it redoes only what read that file. */
export class Root {
  private search?: { targets: readonly Target[]; reads: ReadonlySet<string> };
  private guests?: readonly Target[];
  private readonly results = new Map<string, Result>();
  /** By folder. A guess that changed as files come and go would make every figure jump. */
  private readonly guesses = new Map<string, string>();
  private given: Choices = {};
  /** Those given, less any that cannot be honoured as the disk now is. */
  private choices: Choices = {};

  constructor(
    readonly path: string,
    private readonly reportBadChoice: (message: string) => void,
    private readonly historyOf: (target: Target) => History | undefined,
  ) {}

  choose(choices: Choices): void {
    this.given = choices;
    this.forgetAll();
  }

  /** A rejected choice is tried again, since a file that it names may have come. */
  forgetAll(): void {
    this.startOver(this.given);
  }

  private startOver(choices: Choices): void {
    this.choices = choices;
    this.search = this.guests = undefined;
    this.results.clear();
  }

  /** Whether anything had read that file. */
  forget(realPath: string): boolean {
    if (this.search?.reads.has(realPath)) {
      this.forgetAll();
      return true;
    }
    const stale = [...this.results].filter(([, { reads }]) => reads.has(realPath));
    for (const [key] of stale) this.results.delete(key);
    return stale.length > 0;
  }

  inspections(host: Host): Inspection[] {
    return this.recovering(() => this.targets(host).map((target) => this.inspection(host, target)));
  }

  /** Those of the other harnesses that the folder shows sure signs of. */
  rivals(host: Host): Inspection[] {
    return this.recovering(() =>
      (this.targets(host)[0]?.rivals?.length ? this.guestsOf(host) : [])
        .filter(({ workspace }) => isEvident(workspace))
        .map((target) => this.inspection(host, target)),
    );
  }

  startedIn(host: Host, target: Target, startedIn: string): Inspection {
    return this.recovering(() => this.inspection(host, { ...target, startedIn }));
  }

  /** Which agent reads which file. It looks only a few folders deep, to keep up with typing. */
  readers(host: Host): Readers | undefined {
    return this.recovering(() => {
      const [first, ...others] = this.targets(host);
      return (
        first &&
        readersOf(
          [first, ...others, ...this.guestsOf(host)],
          projectFolders(host, this.path),
          (target, startedIn) => this.inspection(host, { ...target, startedIn }),
        )
      );
    });
  }

  /** Sets aside, and reports, each choice of the editor's that cannot be honoured. */
  private recovering<Value>(attempt: () => Value): Value {
    try {
      return attempt();
    } catch (error) {
      const keys = error instanceof ChoiceError && keysOf(error, this.choices);
      if (!keys) throw error;
      this.reportBadChoice(error.message);
      this.startOver(without(this.choices, keys));
      return this.recovering(attempt);
    }
  }

  private guestsOf(host: Host): readonly Target[] {
    const request = { root: this.path, choices: this.choices };
    return (this.guests ??= guestTargets(host, request, this.targets(host)[0]?.harness));
  }

  private targets(plain: Host): readonly Target[] {
    if (!this.search) {
      const { host, reads } = recording(plain);
      this.search = {
        targets: findTargets(host, { root: this.path, choices: this.choices }),
        reads,
      };
    }
    return this.search.targets;
  }

  private inspection(plain: Host, target: Target): Inspection {
    const key = `${target.harness.id} ${target.workspace.folder}`;
    const launchKey = `${key}\0${target.startedIn ?? ''}`;
    const known = this.results.get(launchKey);
    const history = this.historyOf(target);
    if (known && known.inspection.history === history) return known.inspection;
    const { host, reads } = recording(plain);
    const inspection = inspect(
      host,
      { root: this.path, choices: this.choices },
      target,
      this.guesses.get(key),
      history,
    );
    const { release } = inspection.discovery;
    if (release.isGuess) this.guesses.set(key, release.version);
    this.results.set(launchKey, { inspection, reads });
    return inspection;
  }
}
