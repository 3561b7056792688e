import { overlay } from '../files/overlay';
import { readIfPossible } from '../files/read-text';
import { ChoiceError } from '../harness';
import type { FileReader, Host, SourceText } from '../host';
import type { Subject } from '../inspect';
import { fingerprintOf, renderPrompt } from '../prompt';
import { sha256 } from '../text/sha256';
import { follow, type Edit, type Layout } from './layout';

/** The files at a commit, or as they were seen on disk. */
export interface Moment {
  readonly files: FileReader;
  readonly date: Date;
  readonly isCommit: boolean;
}

export interface Fingerprinted {
  readonly subject: Subject;
  readonly wholePrint: string;
  readonly stablePrint: string;
}

/** A prompt, for as long as it stayed the same. */
export interface Spell extends Fingerprinted {
  readonly since: Date;
  readonly commits: number;
}

export interface Version extends Spell {
  readonly layout: Layout;
  /** What turned the version before into this one. */
  readonly edits: readonly Edit[];
}

/** The same launch on other files. */
export function onHost(subject: Subject, host: Host): Subject {
  const discovery = subject.rediscover(host);
  const assembly = discovery.assemble(subject.session);
  return { ...subject, host, discovery, assembly, history: undefined };
}

export const fingerprinted = (subject: Subject): Fingerprinted => ({
  subject,
  wholePrint: sha256(renderPrompt(subject, 'whole'), 12),
  stablePrint: fingerprintOf(subject),
});

const settingsOf = ({ host, project, discovery }: Subject): [string, SourceText][] =>
  [project.path, discovery.config.path ?? []].flat().flatMap((path) => {
    const source = readIfPossible(host, path);
    return source ? [[path, source]] : [];
  });

/** Differs whenever the same files could make another prompt. */
export const settingsPrintOf = (today: Subject): string =>
  sha256(
    JSON.stringify([
      today.choices,
      today.capture.kind,
      today.discovery.release.version,
      settingsOf(today).map(([path, { text }]) => path + text),
    ]),
    12,
  );

/**
 * The prompt of that moment under today's settings, since the advice is for those.
 * `undefined` when they named something that was not there yet.
 */
export function spellAt(today: Subject, { files, date, isCommit }: Moment): Spell | undefined {
  const { host } = today;
  const settings = settingsOf(today).map(([path, source]) => [path, () => source] as const);
  const then = { ...host, files: overlay({ ...host, files }, new Map(settings)) };
  try {
    return { ...fingerprinted(onHost(today, then)), since: date, commits: Number(isCommit) };
  } catch (error) {
    if (error instanceof ChoiceError) return undefined;
    throw error;
  }
}

/** Adds a later prompt to the end. One that is no change only prolongs the last. */
export function append(versions: Version[], spell: Spell): void {
  const last = versions.at(-1);
  if (last?.wholePrint === spell.wholePrint) {
    versions[versions.length - 1] = { ...last, commits: last.commits + spell.commits };
  } else versions.push({ ...spell, ...follow(last?.layout ?? new Map(), spell.subject.assembly) });
}
