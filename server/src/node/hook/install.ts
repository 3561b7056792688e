import fs from 'node:fs';
import path from 'node:path';
import {
  HARNESSES,
  listOf,
  readText,
  UserConfigError,
  withHook,
  withoutHook,
  type HookOutcome,
  type HookSupport,
  type PluginHooks,
  type SettingsHooks,
} from '../../core';
import { DiskSnapshot } from '../disk';
import { nodeHost } from '../host';
import { writePrivateFile } from '../private-file';
import { saveChanges, SaveError } from '../save';
import { installRuntime, launcherPath, quotedForShell } from './runtime';
import { stateFolder } from './state';

export const hookHarnesses = (): { id: string; name: string }[] =>
  HARNESSES.flatMap(({ id, name, hooks }) => (hooks ? { id, name } : []));

function hooksOf(id: string): HookSupport {
  const hooks = HARNESSES.find((each) => each.id === id)?.hooks;
  if (hooks) return hooks;
  throw new UserConfigError(
    [],
    `There is no hook for "${id}". There is one for ${listOf(hookHarnesses().map((each) => each.id))}.`,
  );
}

function editSettings(hooks: SettingsHooks, isWanted: boolean): HookOutcome {
  const host = nodeHost(new DiskSnapshot());
  const named = hooks.file(host);
  // Settings are often a link into the user's dotfiles.
  const file = host.files.stat(named)?.realPath ?? named;
  const source = readText(host, file);
  if (source && ('error' in source || !source.isUtf8)) {
    throw new UserConfigError(
      [],
      `${file} was not changed: ${'error' in source ? source.error : 'it is not UTF-8'}.`,
    );
  }
  const before = source?.text ?? '';
  const text = isWanted
    ? withHook(before, file, hooks, quotedForShell(launcherPath()))
    : withoutHook(before, file);
  if (isWanted) installRuntime();
  if (text !== before)
    saveChanges([
      { path: file, source, edits: [{ span: { start: 0, end: before.length }, text }] },
    ]);
  if (!isWanted)
    return {
      done: text === before ? `The hook is not in ${file}.` : `Removed the hook from ${file}.`,
    };
  return {
    done: `${text === before ? 'The hook is already in' : 'Added the hook to'} ${file}, for all your projects.`,
    advice: hooks.step,
  };
}

/** The harness's config may still name the folder, so a plugin is switched off and not deleted. */
function writePlugin(id: string, hooks: PluginHooks, isWanted: boolean): HookOutcome {
  const folder = path.join(stateFolder(), `${id}-plugin`);
  if (!isWanted && !fs.existsSync(folder)) return { done: 'The plugin is not installed.' };
  if (isWanted) installRuntime();
  for (const [name, text] of Object.entries(hooks.files(isWanted ? launcherPath() : undefined))) {
    writePrivateFile(path.join(folder, name), text);
  }
  return isWanted
    ? { done: `Wrote the plugin to ${folder}.`, ...hooks.step(quotedForShell(folder)) }
    : { done: 'Switched the plugin off.', ...hooks.removalStep };
}

/** Throws `UserConfigError`. */
export function setHook(id: string, isWanted: boolean): HookOutcome {
  const hooks = hooksOf(id);
  try {
    return hooks.kind === 'settings'
      ? editSettings(hooks, isWanted)
      : writePlugin(id, hooks, isWanted);
  } catch (error) {
    const isOfDisk = error instanceof SaveError || (error instanceof Error && 'errno' in error);
    throw isOfDisk ? new UserConfigError([], error.message) : error;
  }
}
