import { MAX_FILE_BYTES, MAX_FILES, type Host } from '../../base/files/host';
import { isWithin, mayFollow, NOT_FOLLOWED, samePath } from '../../base/files/paths';
import { readText } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import { matchSpans } from '../../base/text/spans';
import { formatNumber } from '../../base/text/wording';
import type { Finding } from '../../model/finding';
import {
  ImportBudget,
  mentionFinder,
  notImported,
  type ImportDialect,
  type Mention,
} from '../../toolkit/imports';
import { inlinePlaceholder } from '../../toolkit/sections';
import { NAME } from './locations';

const MAX_HOPS = 5;
const MAX_IMPORTED = `${formatNumber(MAX_FILES)} imports or ${formatNumber(MAX_FILE_BYTES)} imported characters`;

/** Qoder puts a one-line comment in a failed import's place. Its wording was never seen. */
const FAILURE_COMMENT = `<!-- ${inlinePlaceholder(NAME, 'Import failure')} -->`;

/** A span or a backtick fence, but not a `~~~` fence. The bound keeps the search linear. */
const CODE = /(`{1,16})[^]*?\1/g;

const isPath = (text: string): boolean =>
  /^(?:\.\.?|~)?\//.test(text) || (/^\w/.test(text) && /\.\w+$/.test(text));

const mentionsIn = mentionFinder(/(?<!\S)@\S+/g, (text) => matchSpans(text, CODE), isPath);

interface ImportRules {
  readonly budget: ImportBudget;
  /** The folder that imports may not leave, if there is one. */
  readonly confinedTo?: string;
  readonly report: (finding: Finding) => void;
}

export function importDialect(
  host: Host,
  { budget, confinedTo, report }: ImportRules,
): ImportDialect {
  /** The file, or why it cannot be had. */
  function open(from: string, { written }: Mention, path: string): SourceText | string {
    if (confinedTo !== undefined && !isWithin(host, confinedTo, path))
      return `${path} is outside the project, and is blocked unless security.enableAllExternalImports is true`;
    if (!mayFollow(host, from, path)) return NOT_FOLLOWED;
    const read = readText(host, path);
    if (read) return 'error' in read ? read.error : read;
    return written.startsWith('~/')
      ? 'Qoder does not expand "~", so it finds no such file'
      : `${path} does not exist`;
  }

  const follow: ImportDialect['follow'] = (from, mention, chain) => {
    const path = host.path.resolve(host.path.dirname(from), mention.written);
    const fail = (cause: string): void => report(notImported(from, mention, cause, path));
    if (!budget.take()) {
      fail(`inspection stops at ${MAX_IMPORTED}, so the rest are shown as text`);
      return undefined;
    }
    const source = open(from, mention, path);
    const linked = typeof source === 'string' ? {} : { path };
    if (chain.length > MAX_HOPS) {
      fail(`Qoder stops after ${MAX_HOPS} imports in a chain, and sends this one as text`);
      return linked;
    }
    if (typeof source === 'string' || chain.some((each) => samePath(host, each, path))) {
      fail(typeof source === 'string' ? source : 'the imports form a cycle');
      return { ...linked, replacement: FAILURE_COMMENT };
    }
    budget.charge(source);
    return { path, source };
  };
  return { mentionsIn, follow };
}
