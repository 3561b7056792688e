import {
  diagnosticsOf,
  type FolderModel,
  type PromptDiagnostic,
  type ReaderFindings,
} from '../core';

/** This many take a few milliseconds, which is as long as a keystroke should wait. */
const READERS_PER_SLICE = 12;

/**
 * The diagnostics of each folder. In a large repository, a keystroke in the root file concerns
 * hundreds of readers: those at the top answer at once, and the rest follow in slices.
 */
export class Problems {
  private byRoot = new Map<string, readonly PromptDiagnostic[]>();
  /** The readers of each folder whose ignored cuts are to be faded. */
  readonly ignoring = new Map<string, readonly ReaderFindings[]>();
  private revision?: number;

  get byFolder(): ReadonlyMap<string, readonly PromptDiagnostic[]> {
    return this.byRoot;
  }

  /** Does one slice of the work. Whether that was the last. */
  update(models: readonly FolderModel[], revision: number): boolean {
    const isNew = revision !== this.revision;
    this.revision = revision;
    const earlier = this.byRoot;
    let isDone = true;
    this.byRoot = new Map(
      models.map((model) => {
        const { readers, options, topReaders } = model;
        const known = earlier.get(options.root) ?? [];
        const waiting = readers.filter((reader) => !model.hasFindingsOf(reader));
        if (waiting.length <= READERS_PER_SLICE) {
          const all = readers.map((reader) => model.findingsOf(reader));
          this.ignoring.set(
            options.root,
            all.filter(({ ignoredCuts }) => ignoredCuts.length > 0),
          );
          return [options.root, diagnosticsOf(all)];
        }
        isDone = false;
        if (!isNew) {
          for (const reader of waiting.slice(0, READERS_PER_SLICE)) model.findingsOf(reader);
          return [options.root, known];
        }
        // What only the others had stays meanwhile, so that it does not flicker.
        const atTop = diagnosticsOf(topReaders.checked.map((reader) => model.findingsOf(reader)));
        const below = known.filter(({ affected }) =>
          affected.every(({ reader }) => reader.startedIn ?? reader.session),
        );
        return [options.root, [...atTop, ...below]];
      }),
    );
    return isDone;
  }
}
