import type { SourceText } from '../../host';
import { explainOmissions, notLoaded } from '../../input-file';
import type { FileSection, InputFile, Omission } from '../../model';
import { sourceSpans } from '../../text/traced';
import type { Context, Unsent } from './context';
import { documentOf } from './document';
import { headerOf } from './header';

const COMMENT_RULE =
  'Claude Code removes a comment that starts a line, so the model never sees this.';
const FENCE_RULE =
  'Claude Code takes all between an opening --- and the next for front matter, so the model never sees this.';
/** Each faded comment is a diagnostic, so those past this many go without one. */
const MOST_FADED = 200;

/** A file's section, with what else there is to say of the file. */
export interface Sent extends FileSection, Pick<InputFile, 'notes' | 'links' | 'budget'> {
  readonly source: SourceText;
  /** Why parts of it are left out. The rest is white space. */
  readonly causes: readonly Omission[];
}

export function frontMatterOf(source: SourceText): Omission {
  const { bodyStart, fault } = headerOf(source);
  const span = { start: 0, end: bodyStart };
  const isProse = fault && !/^[\w-]+:/m.test(source.text.slice(0, bodyStart));
  return isProse ? { span, reason: 'filtered', detail: FENCE_RULE } : { span, reason: 'markup' };
}

/** What `documentOf` takes out. */
export const removedFrom = (source: SourceText): Omission[] => [
  frontMatterOf(source),
  ...documentOf(source).comments.map((span, index): Omission => ({
    span,
    reason: 'filtered',
    detail: index < MOST_FADED ? COMMENT_RULE : undefined,
  })),
];

/** One for each path. Being sent beats any reason for not loading, and the first reason wins. */
export function inputFilesOf(
  { shown }: Context,
  sent: readonly Sent[],
  unsent: readonly Unsent[],
): InputFile[] {
  const identify = (path: string) => ({ path, title: shown(path), role: 'instructions' as const });
  const files = new Map<string, InputFile>();
  // One file may be the system prompt and an instruction file as well.
  const bodies = new Map<string, Sent['body']>();
  for (const { path, source, body, causes, notes, links, budget } of sent) {
    const pieces = [...(bodies.get(path) ?? []), ...body];
    bodies.set(path, pieces);
    const omissions = explainOmissions(source, sourceSpans(pieces), causes);
    const status = omissions.some(({ reason }) => reason === 'limit') ? 'truncated' : 'whole';
    files.set(path, { ...identify(path), source, status, omissions, notes, links, budget });
  }
  for (const { path, source, exclusion, notes, links } of unsent) {
    if (!files.has(path))
      files.set(path, { ...notLoaded({ ...identify(path), source }, exclusion), notes, links });
  }
  return [...files.values()];
}
