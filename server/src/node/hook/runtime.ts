// The copy of this program that hooks run. An extension's own folder goes with each update.
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../../../../package.json';
import { writePrivateFile } from '../private-file';
import { stateFolder } from './state';

const IS_WINDOWS = process.platform === 'win32';
const EDITOR_ONLY = ['extension.js', 'panel.js', 'language-server.js'];

const runtimeFolder = (): string => path.join(stateFolder(), 'hook');
const stampFile = (): string => path.join(runtimeFolder(), 'package.json');

/** A hook's settings name only this, so they and the trust in them outlast every update. */
export const launcherPath = (): string =>
  path.join(runtimeFolder(), IS_WINDOWS ? 'run.cmd' : 'run');

export function quotedForShell(file: string): string {
  const plain = IS_WINDOWS ? file.replaceAll('\\', '/') : file;
  if (/^[\w/:.+-]+$/.test(plain)) return plain;
  return IS_WINDOWS ? `"${plain}"` : `'${plain.replaceAll("'", `'\\''`)}'`;
}

/** In a desktop editor, the Node that runs us is Electron. */
function launcherText(): string {
  const paths = [process.execPath, path.join(runtimeFolder(), 'cli.js')];
  return IS_WINDOWS
    ? `@chcp 65001 >nul\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@${paths.map((each) => `"${each.replaceAll('%', '%%')}"`).join(' ')} hook\r\n@exit /b 0\r\n`
    : `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 ${paths.map(quotedForShell).join(' ')} hook\nexit 0\n`;
}

export function installRuntime(): void {
  for (const name of fs.readdirSync(__dirname).filter((each) => !EDITOR_ONLY.includes(each))) {
    writePrivateFile(path.join(runtimeFolder(), name), fs.readFileSync(path.join(__dirname, name)));
  }
  writePrivateFile(launcherPath(), launcherText(), 0o700);
  writePrivateFile(
    stampFile(),
    JSON.stringify({ type: 'commonjs', version, node: process.execPath }),
  );
}

/** Renews an installed copy that is older than this one, or whose Node has gone with an editor's update. */
export function refreshRuntime(): void {
  if (!fs.existsSync(stampFile())) return;
  const installed = JSON.parse(fs.readFileSync(stampFile(), 'utf8')) as {
    version: string;
    node: string;
  };
  const isOlder = installed.version.localeCompare(version, 'en', { numeric: true }) < 0;
  if (isOlder || !fs.existsSync(installed.node)) installRuntime();
}
