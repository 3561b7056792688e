import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** Every package holds the manual beside `dist`, so links to it work offline. */
export const MANUAL_FOLDER = path.join(__dirname, '..', 'docs');
const DIAGNOSTICS_PAGE = path.join(MANUAL_FOLDER, 'diagnostics.md');

export interface ManualEntry {
  /** It ends in a line number, because VS Code opens a file at `#L12` and not at `#heading`. */
  readonly href: string;
  readonly markdown: string;
}

/** A bundle that was copied out of its package still works, without links. */
function readPage(): string {
  try {
    return fs.readFileSync(DIAGNOSTICS_PAGE, 'utf8').replaceAll('\r\n', '\n');
  } catch {
    return '';
  }
}

function readEntries(): Map<string, ManualEntry> {
  const page = readPage();
  const entries = new Map<string, ManualEntry>();
  for (const { 1: code = '', 2: body = '', index } of page.matchAll(
    /^## (.+)((?:\n(?!## ).*)*)/gm,
  )) {
    const line = page.slice(0, index).split('\n').length;
    const href = `${pathToFileURL(DIAGNOSTICS_PAGE).href}#L${line}`;
    entries.set(code, { href, markdown: body.trim() });
  }
  return entries;
}

let entries: Map<string, ManualEntry> | undefined;

export const manualEntry = (code: string): ManualEntry | undefined =>
  (entries ??= readEntries()).get(code);
