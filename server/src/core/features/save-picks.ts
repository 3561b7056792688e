// Moves an editor's picks into the project file.
import { harnessListWith, saveUserConfig } from '../analysis/fixes/project-edits';
import { isWithin } from '../base/files/paths';
import { pathInProject } from '../config/project-file';
import { without, type UserConfig } from '../config/user-config';
import type { ResolvedPrompt } from '../contract/harness';
import { harnessById } from '../engine/choices';
import type { FileEdit } from '../model/fix';

export interface SavedPicks {
  readonly change: FileEdit;
  /** Those that must stay picks, or the editor would show something else than it does now. */
  readonly remaining: UserConfig;
}

type Entries = [string, unknown][];

const defined = (entries: Entries): Record<string, unknown> | undefined => {
  const kept = entries.filter(([, value]) => value !== undefined && value !== null);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
};

/** With a path that holds on any machine. */
function portable({ host, project }: ResolvedPrompt, path: string): string {
  const isInside =
    host.path.isAbsolute(path) && isWithin(host, host.path.dirname(project.path), path);
  return isInside ? pathInProject(host, project, path) || '.' : path;
}

/** Each under its harness's id, so that no other harness takes it for its own. */
function optionsToSave(prompt: ResolvedPrompt, options: UserConfig['options'] = {}) {
  const flat = Object.entries(options).filter(([name]) => name in prompt.harness.options);
  const ids = new Set([prompt.harness.id, ...Object.keys(options)]);
  const nested = [...ids].flatMap((id): Entries => {
    const harness = harnessById(id);
    if (!harness) return [];
    const own = [...(harness === prompt.harness ? flat : []), ...Object.entries(options[id] ?? {})];
    const values = own.map(([name, value]): Entries[number] => {
      const isPath = ['file', 'folder'].includes(harness.options[name]?.input ?? '');
      return [name, isPath && typeof value === 'string' ? portable(prompt, value) : value];
    });
    return [[id, defined(values)]];
  });
  return defined(nested);
}

/** `undefined` when the project file is too broken to edit. */
export function savePicks(prompt: ResolvedPrompt, all: UserConfig): SavedPicks | undefined {
  const { harness, reader, project, rejections, inspectOptions } = prompt;
  const picks = rejections.reduce(
    (rest, { origin, keys }) => (origin === 'editor' ? without(rest, keys) : rest),
    all,
  );
  // These belong to the first harness in the file, so another must not take that place.
  const { agent, session, capture, options = {} } = project.userConfig;
  const isTaken = Boolean(
    agent ?? session ?? capture ?? Object.keys(options).find((key) => !harnessById(key)),
  );
  const isFirst = reader.harnesses[0] === harness;
  const canLead = isFirst || !isTaken;
  const entry = [picks.harness ?? harness.id].flat()[0] as string;

  const saved = defined([
    ['harness', picks.harness || !isFirst ? harnessListWith(prompt, entry, canLead) : undefined],
    ['agent', canLead ? picks.agent : undefined],
    ['session', canLead ? picks.session : undefined],
    ['capture', canLead && picks.capture ? portable(prompt, picks.capture) : undefined],
    ['options', optionsToSave(prompt, picks.options)],
  ]);
  const change = saveUserConfig(prompt, saved ?? {});
  const [settings = {}] = inspectOptions.editor ?? [];
  const isUnpinned = prompt.choices.some(({ value }) => value === null);
  const isOverridden = (key: string): boolean =>
    key === 'options'
      ? Object.keys(settings.options ?? {}).length > 0 || isUnpinned
      : key in settings || !canLead;
  const remaining = Object.entries(picks).filter(([key]) => isOverridden(key));
  return change && { change, remaining: Object.fromEntries(remaining) };
}
