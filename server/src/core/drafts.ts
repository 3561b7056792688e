import { explainOmissions, notLoaded } from './input-file';
import type { InputFile, Omission, Section } from './model';
import { spansOfPieces, type Piece } from './text/traced';

/** One way in which a file was met. It can be met in several: as memory and as an import, say. */
export interface Draft extends Omit<InputFile, 'status' | 'omissions'> {
  /** Why parts of it are left out, beyond tidied white space. */
  readonly causes?: readonly Omission[];
}

/** Some of the prompt, and the files behind it. */
export interface Part {
  readonly sections: readonly Section[];
  readonly drafts: readonly Draft[];
}

function groupBy<Item>(
  entries: readonly (readonly [string, Item])[],
): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const [key, item] of entries) {
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** One file for each path, told by the draft that best explains its place in the prompt. */
export function settle({ sections, drafts }: Part): InputFile[] {
  const piecesByPath = groupBy<Piece>(
    sections.flatMap((section) =>
      section.kind === 'file'
        ? section.body.map((piece) => [piece.path ?? section.path, piece] as const)
        : [],
    ),
  );
  return Array.from(groupBy(drafts.map((draft) => [draft.path, draft])), ([path, all]) => {
    const sent = all.filter(({ exclusion }) => !exclusion);
    const best = sent.find(({ parent }) => !parent) ?? sent[0] ?? all[0];
    const { title, role, source, exclusion, notes, parent, template } = best;
    if (exclusion) return { ...notLoaded(best, exclusion), notes, template };
    const kept = spansOfPieces(piecesByPath.get(path) ?? []);
    const causes = sent.flatMap((draft) => draft.causes ?? []);
    const omissions = explainOmissions(source, kept, causes);
    const links = sent.find((draft) => draft.links?.length)?.links;
    return {
      path,
      title,
      role,
      source,
      status: 'whole',
      omissions,
      notes,
      parent,
      links,
      template,
    };
  });
}
