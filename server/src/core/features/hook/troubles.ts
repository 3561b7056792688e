// What is wrong with a folder's prompts, in a form that can be compared with an earlier look.
import type { Inspection } from '../../analysis/rules';
import { isNearLimit } from '../../analysis/rules/near-limit';
import { headingsTouched } from '../../analysis/rules/truncated';
import { readIfPossible } from '../../base/files/read-text';
import { sha256 } from '../../base/text/sha256';
import { readerKey } from '../../engine/folder-model';
import type { Budget, InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { omitted } from '../../model/input-file';
import { fileAt } from '../../model/queries';

export interface Trouble {
  readonly kind: 'cut' | 'nearly-full' | 'unloaded' | 'broken-import' | 'secret';
  /** The same for the same trouble after any edit. One that is nearly full may become cut. */
  readonly key: string;
  readonly prompt: Inspection;
  readonly file: InputFile;
  readonly finding?: Finding;
  readonly budget?: Budget;
  readonly headings: readonly string[];
  /** For a file that is left out without a warning: it is news only if this was among `sent`. */
  readonly ifWasSent?: string;
}

/** What is remembered between two looks. It holds hashes and sizes, and no text. */
export interface Memory {
  readonly troubles: Readonly<
    Record<string, { excess: number; headings: readonly string[]; isTold: boolean }>
  >;
  readonly sent: readonly string[];
}

const hash = (...parts: unknown[]): string => sha256(parts.join('\0'), 10);
const sentKey = ({ reader }: Inspection, { path }: InputFile): string =>
  hash(readerKey(reader), path);

export const excessOf = ({ budget }: Pick<Trouble, 'budget'>): number =>
  budget ? budget.used - budget.limit.value : 0;

function troubleOf(prompt: Inspection, finding: Finding): Trouble[] {
  const { code, path, match, severity } = finding;
  const file = fileAt(prompt.assembly, path);
  if (!file || severity === 'hint') return [];
  const base = { prompt, file, finding, headings: [] };
  const sizeKey = hash(prompt.harness.id, prompt.workspace.agent, path);
  if (code === 'truncated' || code === 'dropped') {
    const headings =
      file.source && file.role !== 'listed'
        ? headingsTouched(file.source, omitted(file, 'limit'))
        : [];
    return [{ ...base, kind: 'cut', key: sizeKey, budget: file.cutBy ?? file.budget, headings }];
  }
  if (code === 'near-limit') {
    const budget = match ? prompt.assembly.pools.find(({ name }) => name === match) : file.budget;
    return budget && isNearLimit(budget)
      ? [{ ...base, kind: 'nearly-full', key: sizeKey, budget }]
      : [];
  }
  if (code === 'secret-in-prompt') {
    const realPath = prompt.host.files.stat(path)?.realPath ?? path;
    return [{ ...base, kind: 'secret', key: hash(code, realPath, match) }];
  }
  const key = hash(code, prompt.harness.id, path, match);
  if (severity === 'information') return [];
  if (code === 'broken-import') return [{ ...base, kind: 'broken-import', key }];
  return code === 'not-loaded' ? [{ ...base, kind: 'unloaded', key }] : [];
}

const isSent = ({ role, status }: InputFile): boolean =>
  role === 'instructions' && (status === 'whole' || status === 'truncated');

/** A file that is empty, or whose text is sent under another name, loses nothing. */
const losesText = ({ assembly, host }: Inspection, { path }: InputFile): boolean => {
  const text = readIfPossible(host, path)?.text.trim();
  const isSame = (other: InputFile): boolean => isSent(other) && other.source?.text.trim() === text;
  return text !== '' && !assembly.files.some(isSame);
};

const leftOutQuietly = (prompt: Inspection): Trouble[] =>
  prompt.assembly.files
    .filter(({ status, exclusion }) => status === 'not-loaded' && !exclusion?.isDeferred)
    .map((file) => ({
      kind: 'unloaded',
      key: hash('not-loaded', prompt.harness.id, file.path, undefined),
      prompt,
      file,
      headings: [],
      ifWasSent: sentKey(prompt, file),
    }));

/** The worst of each, among all readers. A harness that is only assumed may have no such limits. */
function troublesOf(prompts: readonly Inspection[], wasSent: ReadonlySet<string>): Trouble[] {
  const worst = new Map<string, Trouble>();
  for (const prompt of prompts) {
    const all = [
      ...prompt.findings.flatMap((finding) => troubleOf(prompt, finding)),
      ...leftOutQuietly(prompt),
    ];
    for (const trouble of all) {
      const { kind, key, ifWasSent } = trouble;
      if (prompt.workspace.confidence === 'assumed' && kind !== 'secret') continue;
      if (ifWasSent !== undefined && !wasSent.has(ifWasSent)) continue;
      if (ifWasSent !== undefined && !losesText(prompt, trouble.file)) continue;
      const known = worst.get(key);
      if (!known || excessOf(trouble) > excessOf(known)) worst.set(key, trouble);
    }
  }
  return [...worst.values()];
}

/** A cut is news again only when it grows, and the agent has not heard of all that it takes. */
function isNews(trouble: Trouble, earlier: Memory['troubles'][string] | undefined): boolean {
  if (!earlier) return true;
  if (trouble.kind !== 'cut' || excessOf(trouble) <= earlier.excess) return false;
  return (
    earlier.excess <= 0 ||
    !earlier.isTold ||
    trouble.headings.some((title) => !earlier.headings.includes(hash(title)))
  );
}

/** The file itself, and those that share its limit. */
const pathsOf = ({ file }: Trouble): string[] => [
  file.path,
  ...(file.cutBy?.spenders ?? []).map(({ path }) => path),
];

/**
 * With no earlier look, nothing is news. With `isOwn`, news of other files is neither given nor
 * remembered, and the look is then partial.
 */
export function lookAgain(
  prompts: readonly Inspection[],
  earlier: Memory | undefined,
  isOwn: (path: string) => boolean = () => true,
): { news: Trouble[]; memory: Memory; isPartial: boolean } {
  const all = troublesOf(prompts, new Set(earlier?.sent));
  const fresh = earlier
    ? all.filter((trouble) => isNews(trouble, earlier.troubles[trouble.key]))
    : [];
  const news = fresh.filter((trouble) => pathsOf(trouble).some(isOwn));
  const withheld = fresh.filter((trouble) => !news.includes(trouble));
  const remembered = all.flatMap((trouble) => {
    const before = earlier?.troubles[trouble.key];
    if (withheld.includes(trouble)) return before ? [[trouble.key, before] as const] : [];
    const headings = [
      ...new Set([...(before?.headings ?? []), ...trouble.headings.map((title) => hash(title))]),
    ];
    const isTold = news.includes(trouble) || !!before?.isTold;
    return [[trouble.key, { excess: excessOf(trouble), headings, isTold }] as const];
  });
  const sent = [
    ...prompts.flatMap((prompt) =>
      prompt.assembly.files.filter(isSent).map((file) => sentKey(prompt, file)),
    ),
    ...withheld.flatMap(({ ifWasSent }) => ifWasSent ?? []),
  ];
  const memory = { troubles: Object.fromEntries(remembered), sent };
  return { news, memory, isPartial: withheld.length > 0 };
}
