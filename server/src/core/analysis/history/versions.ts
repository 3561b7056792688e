import { overlay } from '../../base/files/overlay';
import { readIfPossible } from '../../base/files/read-text';
import type { FileReader, Host } from '../../base/files/host';
import type { SourceText } from '../../base/text/source';
import type { ResolvedPrompt } from '../../contract/harness';
import { fingerprintOf, renderPrompt } from '../../model/render';
import { sha256 } from '../../base/text/sha256';
import { follow, type Edit, type PromptLayout } from './layout';

/** The files at a commit, or as they were seen on disk. */
export interface Snapshot {
  readonly files: FileReader;
  readonly date: Date;
  readonly isCommit: boolean;
}

export interface Fingerprinted {
  readonly prompt: ResolvedPrompt;
  readonly wholeHash: string;
  readonly stableHash: string;
}

/** A prompt, for as long as it stayed the same. */
export interface PromptPeriod extends Fingerprinted {
  readonly since: Date;
  readonly commits: number;
}

export interface Version extends PromptPeriod {
  readonly layout: PromptLayout;
  /** What turned the version before into this one. */
  readonly edits: readonly Edit[];
}

/** The same launch on other files. */
export function promptOn(prompt: ResolvedPrompt, host: Host): ResolvedPrompt {
  const resolution = prompt.rediscover(host);
  const assembly = resolution.discovery.assemble(prompt.session);
  const other = { ...prompt, ...resolution, host, assembly, history: undefined };
  return other;
}

export function fingerprinted(prompt: ResolvedPrompt): Fingerprinted {
  // A placeholder gives a size, and another way of counting it is no change to the prompt.
  const whole = {
    harness: prompt.harness,
    assembly: prompt.assembly,
    tokenizer: 'o200k_base',
  } as const;
  const stableHash = fingerprintOf(whole);
  // The stable part is nearly all of a prompt, and is not worth reading twice.
  const sections = prompt.assembly.sections.filter(({ zone }) => zone !== 'stable');
  const rest = { ...whole, assembly: { ...prompt.assembly, sections } };
  return { prompt, wholeHash: stableHash + sha256(renderPrompt(rest, 'whole'), 12), stableHash };
}

const settingsOf = ({ host, project, discovery }: ResolvedPrompt): [string, SourceText][] =>
  [project.path, discovery.config.path ?? []].flat().flatMap((path) => {
    const source = readIfPossible(host, path);
    return source ? [[path, source]] : [];
  });

/** Differs whenever the same files could make another prompt. */
export const settingsHashOf = (today: ResolvedPrompt): string =>
  sha256(
    JSON.stringify([
      today.userConfig,
      today.choices,
      today.capture.kind,
      today.discovery.release.version,
      settingsOf(today).map(([path, { text }]) => path + text),
    ]),
    12,
  );

/**
 * The prompt of that snapshot under today's settings, since the advice is for those.
 * `undefined` when they named something that was not there yet.
 */
export function periodAt(
  today: ResolvedPrompt,
  { files, date, isCommit }: Snapshot,
): PromptPeriod | undefined {
  const { host } = today;
  const settings = settingsOf(today).map(([path, source]) => [path, () => source] as const);
  const then = { ...host, files: overlay({ ...host, files }, new Map(settings)) };
  const prompt = promptOn(today, then);
  if (prompt.rejections.length > today.rejections.length) return undefined;
  return { ...fingerprinted(prompt), since: date, commits: Number(isCommit) };
}

/** Adds a later prompt to the end. One that is no change only prolongs the last. */
export function append(versions: Version[], period: PromptPeriod): void {
  const last = versions.at(-1);
  if (last?.wholeHash === period.wholeHash) {
    versions[versions.length - 1] = { ...last, commits: last.commits + period.commits };
  } else versions.push({ ...period, ...follow(last?.layout ?? new Map(), period.prompt.assembly) });
}
