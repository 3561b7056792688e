import { MAX_FILES } from '../../host';
import { formatNumber } from '../../text/wording';
import type { Candidates } from './candidates';
import type { Invocation } from './invocation';
import type { OutputStyle } from './output-style';
import type { Settings } from './settings';

const ALWAYS = [
  "No request of Qoder's was seen. The files, their order and their lengths were observed; how imports and comments are processed was inferred from those lengths.",
  'Not known: what wraps and joins these parts, which message holds the files, where the cache breaks, the size of the preset and the tools, and any cut after loading.',
  "Plugins, auto-memory and Qoder's service may add or change text.",
];

export function caveatsFor(
  { activeFile }: Invocation,
  { maxFolders }: Settings,
  { folders, isComplete }: Candidates,
  style: OutputStyle,
): string[] {
  return [
    ...ALWAYS,
    style.loaded && 'Where the output style goes in the system prompt is not known.',
    activeFile &&
      "What the active file loads follows Qoder's documentation. Its order, and how patterns match, are assumed.",
    folders.length > maxFolders &&
      `context.discoveryMaxDirs is ${formatNumber(maxFolders)}, so Qoder may skip some of these folders; which ones is not known.`,
    !isComplete &&
      `Only ${formatNumber(MAX_FILES)} folders were searched for files that load later.`,
  ].filter((caveat) => typeof caveat === 'string');
}
