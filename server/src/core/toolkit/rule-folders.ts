// Folders of rules: Markdown files that load at the start, or once the agent reads a matching file.
import { MAX_FILES } from '../base/files/host';
import { mayFollow, NOT_FOLLOWED } from '../base/files/paths';
import { filesBelow, type Walk } from '../base/files/walk';
import type { Fields, YamlError } from '../base/syntax/front-matter';
import { editDistance } from '../base/text/edit-distance';
import { FILE_START } from '../base/text/spans';
import { abbreviate } from '../base/syntax/abbreviate';
import { formatNumber, listOf } from '../base/text/wording';
import type { Exclusion } from '../model/assembly';
import { invalidConfig } from '../model/finding';
import { deferred } from '../model/input-file';
import type { DiscoveryContext } from './context';

export const LOOKS_LIKE_RULE = /\.(?:md|mdc|mdx|markdown|txt)$/i;
const MAX_PATTERNS_NAMED = 4;
const MAX_PATTERN_LENGTH = 80;

/** Front matter, as a harness that forgives its faults reads it. */
export interface FileHeader {
  readonly fields: Fields;
  /** Where the text after it starts; 0 when there is none. */
  readonly bodyStart: number;
  readonly fault?: YamlError;
}

interface RuleFolder {
  readonly rules: readonly string[];
  /** Files that look like rules, but whose names end otherwise. */
  readonly misnamed: readonly string[];
}

/** The paths of a walk of that folder, with a finding if it was not allowed or not finished. */
export function checkedWalk(
  { host, findings }: DiscoveryContext,
  folder: string,
  { paths, isComplete }: Walk,
): readonly string[] {
  const report = (message: string): void =>
    void findings.push(invalidConfig({ path: folder, span: FILE_START }, message));
  if (!mayFollow(host, folder, folder)) report(`${folder} is not read: ${NOT_FOLLOWED}.`);
  if (!isComplete) report(`Only ${formatNumber(MAX_FILES)} entries of ${folder} are inspected.`);
  return paths;
}

/** The files at any depth below the folder whose names have that ending. */
export function findRules(context: DiscoveryContext, folder: string, ending: string): RuleFolder {
  const paths = checkedWalk(context, folder, filesBelow(context.host, folder));
  return {
    rules: paths.filter((path) => path.endsWith(ending)),
    misnamed: paths.filter((path) => !path.endsWith(ending) && LOOKS_LIKE_RULE.test(path)),
  };
}

/** The name with that ending, such as ".instructions.md", in the place of what was written for it. */
export function withRuleEnding(name: string, ending: string): string {
  const word = ending.split('.')[1] ?? '';
  const stem = name.replace(LOOKS_LIKE_RULE, '');
  const [, head, last = ''] = /^(.+)[._-]([^._-]+)$/.exec(stem) ?? [];
  return (head && editDistance(last.toLowerCase(), word) <= 2 ? head : stem) + ending;
}

/** As many as are inspected, with a finding on the first that is not. */
export function withinFileLimit<File extends { readonly path: string }>(
  { findings }: DiscoveryContext,
  files: readonly File[],
): File[] {
  const firstLeftOut = files[MAX_FILES];
  if (firstLeftOut) {
    const message = `Only ${formatNumber(MAX_FILES)} instruction files are inspected; this is the first that is not.`;
    findings.push(invalidConfig({ path: firstLeftOut.path, span: FILE_START }, message));
  }
  return files.slice(0, MAX_FILES);
}

/** Completes "a file that matches …". */
export function describePatterns(patterns: readonly string[]): string {
  const quoted = patterns.map((pattern) => abbreviate(pattern, MAX_PATTERN_LENGTH));
  return `${quoted.length > 1 ? 'one of ' : ''}${listOf(quoted, MAX_PATTERNS_NAMED)}`;
}

/** For a file that waits until another is read: in that folder, and matching one of the patterns. */
export function loadsOnRead(shownFolder?: string, patterns: readonly string[] = []): Exclusion {
  const place = shownFolder === undefined ? '' : ` in ${shownFolder}/`;
  const matching = patterns.length > 0 ? ` that matches ${describePatterns(patterns)}` : '';
  return deferred(`it loads when the agent reads a file${place}${matching}`);
}
