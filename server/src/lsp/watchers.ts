import fs from 'node:fs';
import path from 'node:path';
import {
  DidChangeWatchedFilesNotification,
  type Connection,
  type Disposable,
} from 'vscode-languageserver/node';
import { isWithin } from '../core';
import { uriOf } from './uris';

/** Watches these folders from now on, and no others. `roots` are the ones open in the editor. */
export type Watch = (folders: ReadonlySet<string>, roots: readonly string[]) => void;

/** Keeps one running watcher for each key. */
function keyed(start: (key: string) => Disposable): (keys: Iterable<string>) => void {
  const running = new Map<string, Disposable>();
  return (keys) => {
    const wanted = new Set(keys);
    for (const key of wanted) {
      if (!running.has(key)) running.set(key, start(key));
    }
    for (const [key, watcher] of running) {
      if (wanted.has(key)) continue;
      watcher.dispose();
      running.delete(key);
    }
  };
}

/** The editor already watches its open folders in depth, so only the others cost anything. */
export function editorWatch(connection: Connection): Watch {
  const watcherOf = (pattern: string) =>
    keyed((folder) => {
      const watchers = [{ globPattern: { baseUri: uriOf(folder), pattern } }];
      const registration = connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers })
        .catch(() => connection.console.warn(`The editor would not watch ${folder}.`));
      return { dispose: () => void registration.then((each) => each?.dispose()) };
    });
  const [deep, flat] = [watcherOf('**/*'), watcherOf('*')];
  return (folders, roots) => {
    deep(roots);
    flat([...folders].filter((folder) => !roots.some((root) => isWithin({ path }, root, folder))));
  };
}

/** For an editor that cannot watch files for us. */
export function ownWatch(
  onEvent: (changed: string, isNewOrGone: boolean) => void,
  warn: (message: string) => void,
): Watch {
  // A folder that is replaced keeps its name, and the old watcher would stay with the old folder.
  const identify = (folder: string): string => {
    const { ino, birthtimeMs } = fs.statSync(folder, { throwIfNoEntry: false }) ?? {};
    return JSON.stringify([folder, ino, birthtimeMs]);
  };
  const watch = keyed((key) => {
    const [folder] = JSON.parse(key) as [string];
    const fail = (error: unknown): void => warn(`${folder} cannot be watched: ${String(error)}`);
    try {
      const watcher = fs.watch(folder, { persistent: false }, (event, name) =>
        onEvent(path.join(folder, name ?? ''), event === 'rename'),
      );
      watcher.on('error', fail);
      return { dispose: () => watcher.close() };
    } catch (error) {
      fail(error);
      return { dispose: () => undefined };
    }
  });
  return (folders) => watch([...folders].map(identify));
}
