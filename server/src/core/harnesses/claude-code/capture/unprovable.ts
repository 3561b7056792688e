// The files of which a real prompt proves nothing, besides those that were saved since.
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
  const { host, settings, cwd } = context;
  const isSaved = (path: string): boolean => (host.files.stat(path)?.modified ?? 0) > time;
  const [now, then] = [
    new Set(pathsIn(today.sections)),
    new Set(pathsIn(asCaptured(pair).sections)),
  ];
  const cameOrWent = [...now, ...then].filter((path) => now.has(path) !== then.has(path));
  const named = (names: readonly string[]): string[] =>
    cameOrWent.filter((path) => names.includes(host.path.basename(path)));
  // Any of the merged settings may have switched a file, and `discovery.config` names only one.
  const savedSettings = settings.paths.filter(isSaved);
  const isAgentsSwitched = named([MAIN_FILE, LOCAL_FILE]).some(
    (path) => isSaved(path) || !host.files.stat(path),
  );
  const instructions = findPart(reminders, 'instructions');
  const supplied = pathsIn(today.sections.filter(({ message }) => !message));
  return [
    ...pathsIn(today.sections.filter(isLater)),
    ...(savedSettings.length > 0 ? [...savedSettings, ...cameOrWent] : []),
    ...(isAgentsSwitched ? named([AGENTS_FILE]) : []),
    ...(instructions ? formerImports(context, inputs.instructions, instructions) : []),
    // The folder stands for the launch, so that the text around the files is not compared.
    ...(hadOtherArguments(context, system) ? [cwd, ...supplied] : []),
  ];
}
