import { isWithin } from '../../../base/files/paths';
import { readText } from '../../../base/files/read-text';
import type { Host } from '../../../base/files/host';
import type { SourceText } from '../../../base/text/source';
import type { LaunchState } from '../launch';
import { BUILT_IN_FILES } from '../stock/built-ins';
import { isUntouched } from '../stock/manifest';
import { folderName } from '../stock/names';
import { activeSlots, type Slot } from './slots';

const MAX_PROMPT_BYTES = 10 * 1024 * 1024;

/** Most specific first. */
export const LEVELS = ['model', 'provider', 'base'] as const;

export interface PromptFile {
  /** From the prompts folder, with forward slashes. */
  readonly name: string;
  readonly path: string;
  readonly source?: SourceText;
  readonly isBuiltIn: boolean;
  /** True for a built-in that the next launch will write. */
  readonly isAbsent?: boolean;
  /** Why the harness takes no text from it. */
  readonly refusal?: string;
}

export interface Candidate extends PromptFile {
  readonly level: (typeof LEVELS)[number];
}

export interface Resolution {
  readonly slot: Slot;
  readonly winner: Candidate;
  readonly shadowed: readonly Candidate[];
}

export function readPromptFile(host: Host, folder: string, name: string): PromptFile | undefined {
  const path = host.path.join(folder, name);
  if (!isWithin(host, folder, path)) return undefined;
  const entry = host.files.stat(path);
  if (!entry) {
    return BUILT_IN_FILES.has(name) ? { name, path, isBuiltIn: true, isAbsent: true } : undefined;
  }
  const source = entry.kind === 'file' ? readText(host, path, MAX_PROMPT_BYTES) : undefined;
  if (!source) return undefined;
  if ('error' in source) return { name, path, isBuiltIn: false, refusal: source.error };
  const refusal = entry.isLink
    ? 'it is a symbolic link, and only links to folders are followed'
    : source.text.includes('\uFFFD')
      ? 'it is not saved as UTF-8, or holds the replacement character U+FFFD'
      : undefined;
  return { name, path, source, refusal, isBuiltIn: isUntouched(host, folder, name, source) };
}

/** Which file fills each slot. Every level is tried for one name before the next name. */
export function resolvePrompts(state: LaunchState): Resolution[] {
  const { host } = state;
  const provider = `providers/${folderName(state.provider)}/`;
  const prefixes = { model: `${provider}models/${folderName(state.model)}/`, provider, base: '' };
  return activeSlots(state).flatMap((slot) => {
    const found = slot.names.flatMap((name) =>
      LEVELS.flatMap((level): Candidate[] => {
        const file = readPromptFile(host, state.prompts, prefixes[level] + name);
        return file ? [{ ...file, level }] : [];
      }),
    );
    // On a disk that ignores case, tools/glob.md and tools/Glob.md are one file.
    const places = found.map(({ path }) => {
      const entry = host.files.stat(path);
      return entry && !entry.isLink ? entry.realPath : path;
    });
    const [winner, ...shadowed] = found.filter(
      (_, index) => places.indexOf(places[index] as string) === index,
    );
    return winner ? [{ slot, winner, shadowed }] : [];
  });
}
