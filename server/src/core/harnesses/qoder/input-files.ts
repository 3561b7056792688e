import type { SourceText } from '../../host';
import { explainOmissions, notLoaded } from '../../input-file';
import type { InputFile, Omission } from '../../model';
import { spansOfPieces, type Piece } from '../../text/traced';
import type { Visit } from './imports';
import type { Loaded, Unloaded } from './load';

const COMMENT_RULE = 'Qoder removes a comment that starts a line, so the model never sees this.';
/** Each faded comment is a diagnostic, so those past this many go without one. */
const MOST_FADED = 200;

/** All that became of one file, which may be both loaded and imported, and more than once. */
interface Account {
  readonly source: SourceText;
  readonly visits: Visit[];
  readonly sent: Piece[];
  readonly comments: Piece[];
  /** The notes of its own section. */
  ownNotes?: readonly string[];
  /** The last to import it, which is the one that the hook reports. */
  importer?: { readonly path: string; readonly notes: readonly string[] };
}

function accountsOf(loaded: readonly Loaded[]): Map<string, Account> {
  const accounts = new Map<string, Account>();
  for (const { path, scope, notes, body, comments, visits } of loaded) {
    for (const visit of visits) {
      const { source, parent } = visit;
      const account = accounts.get(visit.path) ?? { source, visits: [], sent: [], comments: [] };
      accounts.set(visit.path, account);
      account.visits.push(visit);
      if (parent && scope) account.importer = { path: parent, notes: [scope, 'include'] };
      else account.ownNotes = notes;
    }
    for (const piece of body) accounts.get(piece.path ?? path)?.sent.push(piece);
    for (const piece of comments) accounts.get(piece.path ?? path)?.comments.push(piece);
  }
  return accounts;
}

function describe(account: Account): Omit<InputFile, 'path' | 'title' | 'role'> {
  const { source, visits, sent, comments, ownNotes, importer } = account;
  const causes = [
    ...visits.flatMap(({ markup }) => markup.map((span): Omission => ({ span, reason: 'markup' }))),
    ...spansOfPieces(comments).map((span, index): Omission => ({
      span,
      reason: 'filtered',
      detail: index < MOST_FADED ? COMMENT_RULE : undefined,
    })),
  ];
  const links = new Map(visits.flatMap((visit) => visit.links).map((to) => [to.span.start, to]));
  return {
    source,
    status: 'whole',
    omissions: explainOmissions(source, spansOfPieces(sent), causes),
    notes: [
      ...(ownNotes ?? importer?.notes ?? []),
      ...(visits.length > 1 ? [`sent ${visits.length} times`] : []),
    ],
    parent: importer?.path,
    links: [...links.values()],
  };
}

/** One for each path. Being sent beats any reason for not loading, and the first reason wins. */
export function inputFilesOf(
  loaded: readonly Loaded[],
  unloaded: readonly Unloaded[],
  titleOf: (path: string) => string,
): InputFile[] {
  const identify = (path: string) => ({
    path,
    title: titleOf(path),
    role: 'instructions' as const,
  });
  const files = new Map<string, InputFile>();
  for (const [path, account] of accountsOf(loaded))
    files.set(path, { ...identify(path), ...describe(account) });
  for (const { path, source, exclusion, notes, links } of unloaded) {
    if (!files.has(path))
      files.set(path, { ...notLoaded({ ...identify(path), source }, exclusion), notes, links });
  }
  return [...files.values()];
}
