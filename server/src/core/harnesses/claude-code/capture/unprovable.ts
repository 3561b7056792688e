// The files of which a real prompt proves nothing, besides those that were saved since.
import { isSavedSince } from '../../../base/files/paths';
import type { Assembly } from '../../../model/assembly';
import { AGENTS_FILE, LOCAL_FILE, MAIN_FILE } from '../locations';
import { asCaptured, isLater, type Pair } from './fit';
import { formerImports } from './instructions';
import { findPart } from './parts';
import { hadOtherArguments } from './system-prompt';

const pathsIn = (sections: Assembly['sections']): string[] =>
  sections.flatMap((section) => (section.kind === 'file' ? section.path : []));

export function unprovableIn(pair: Pair): string[] {
  const { context, inputs, today, system, reminders, time = Infinity } = pair;
  const { host, cwd } = context;
  const isSaved = (path: string): boolean => isSavedSince(host, path, time);
  const [now, then] = [
    new Set(pathsIn(today.sections)),
    new Set(pathsIn(asCaptured(pair).sections)),
  ];
  const cameOrWent = [...now, ...then].filter((path) => now.has(path) !== then.has(path));
  const named = (names: readonly string[]): string[] =>
    cameOrWent.filter((path) => names.includes(host.path.basename(path)));
  const isAgentsSwitched = named([MAIN_FILE, LOCAL_FILE]).some(
    (path) => isSaved(path) || !host.files.stat(path),
  );
  const instructions = findPart(reminders, 'instructions');
  const supplied = pathsIn(today.sections.filter(({ message }) => !message));
  return [
    ...pathsIn(today.sections.filter(isLater)),
    ...(isAgentsSwitched ? named([AGENTS_FILE]) : []),
    ...(instructions ? formerImports(context, inputs.instructions, instructions) : []),
    // The folder stands for the launch, so that the text around the files is not compared.
    ...(hadOtherArguments(context, system) ? [cwd, ...supplied] : []),
  ];
}
