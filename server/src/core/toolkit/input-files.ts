// Turns a harness's record of the files that it met into the assembly's `files`.
import { redact } from '../base/syntax/secrets';
import type { Span } from '../base/text/spans';
import { spansOfPieces, type Piece, type Traced } from '../base/text/traced';
import type { FileSection, InputFile, Omission, Section } from '../model/assembly';
import { explainOmissions, notLoaded } from '../model/input-file';
import { fileSection, type Placement } from './sections';

/** Each faded span is a diagnostic, so those past this many go without one. */
const MAX_FADED = 200;

/**
 * One way in which a file was met. It can be met in several: as memory and as an import, say.
 * With an `exclusion`, this use sends nothing. Without a `role`, it holds instructions.
 */
export interface FileUse extends Partial<Omit<InputFile, 'status' | 'omissions'>> {
  readonly path: string;
  /** Why parts of it are left out, beyond tidied white space and a cut by `cutBy`. */
  readonly causes?: readonly Omission[];
}

/** Some of the prompt, and the files behind it. */
export interface PromptFragment {
  readonly sections: readonly Section[];
  readonly uses: readonly FileUse[];
}

type Several<Item> = [Item, ...Item[]];

interface MergeOptions {
  /** For a use that has no title of its own. */
  readonly titleOf?: (path: string) => string;
  /** What to say of a file that is sent more than once. */
  readonly combine?: (sent: Readonly<Several<FileUse>>) => FileUse;
}

/** A file that has a section of its own. */
export const filePart = (
  place: Placement,
  use: FileUse,
  body: Traced,
  details?: Parameters<typeof fileSection>[3],
): PromptFragment => ({ sections: [fileSection(place, use.path, body, details)], uses: [use] });

/** Parts and lone sections, in the order of the prompt. What is absent is skipped. */
export function joinParts(
  items: readonly (PromptFragment | Section | false | undefined)[],
): PromptFragment {
  const present = items.filter((item) => item !== undefined && item !== false);
  return {
    sections: present.flatMap((item) => ('uses' in item ? item.sections : item)),
    uses: present.flatMap((item) => ('uses' in item ? item.uses : [])),
  };
}

/** Text that the harness strips by a rule, which is a sentence for the user. */
export const filteredOut = (spans: readonly Span[], rule: string): Omission[] =>
  spans.map((span, index) => ({
    span,
    reason: 'filtered',
    detail: index < MAX_FADED ? rule : undefined,
  }));

function addTo<Item>(groups: Map<string, Several<Item>>, key: string, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** What the bodies hold of each file: a body's own, or one that it imports. */
export function piecesByPath(
  bodies: readonly Pick<FileSection, 'path' | 'body'>[],
): Map<string, Piece[]> {
  const groups = new Map<string, Several<Piece>>();
  for (const { path, body } of bodies) {
    for (const piece of body) addTo(groups, piece.path ?? path, piece);
  }
  return groups;
}

/** A file's text says more of it than its entry in a list does, and a section more than an import. */
function firstUse(sent: Readonly<Several<FileUse>>): FileUse {
  const texts = sent.filter(({ role }) => role !== 'listed');
  return {
    ...(texts.find(({ parent }) => !parent) ?? texts[0] ?? sent[0]),
    links: sent.find(({ links }) => links?.length)?.links,
  };
}

/** One file for each path. Being sent beats any reason for not loading, and the first reason wins. */
export function mergeFileUses(
  { sections, uses }: PromptFragment,
  { titleOf = (path) => path, combine = firstUse }: MergeOptions = {},
): InputFile[] {
  const sentPieces = piecesByPath(sections.filter((section) => section.kind === 'file'));
  const usesByPath = new Map<string, Several<FileUse>>();
  for (const use of uses) addTo(usesByPath, use.path, use);

  return Array.from(usesByPath, ([path, all]): InputFile => {
    const sent = all.filter(({ exclusion }) => !exclusion);
    const use = sent.length > 1 ? combine(sent as Several<FileUse>) : (sent[0] ?? all[0]);
    const { role = 'instructions', source, scope, links, template, parent, budget, cutBy } = use;
    // These name files, whose paths may have come from an import's text.
    const title = redact(use.title ?? titleOf(path));
    const notes = use.notes?.map(redact);
    const exclusion = use.exclusion && {
      ...use.exclusion,
      reason: redact(use.exclusion.reason),
    };
    if (exclusion) {
      return {
        scope,
        notes,
        links,
        template,
        ...notLoaded({ path, title, role, source }, exclusion),
      };
    }

    const pieces = sentPieces.get(path) ?? [];
    const causes = sent.flatMap((each) => each.causes ?? []);
    // An entry that says what it loses has the rest read on demand, like any other.
    const isOnDemand =
      role === 'listed' && (!cutBy || causes.some(({ reason }) => reason === 'limit'));
    const otherwise = isOnDemand ? 'on-demand' : cutBy ? 'limit' : 'white-space';
    const omissions = explainOmissions(source, spansOfPieces(pieces), causes, otherwise);
    const isCut = omissions.some(({ reason }) => reason === 'limit') || cutBy !== undefined;
    const status = !isCut ? 'whole' : pieces.length > 0 ? 'truncated' : 'dropped';
    return {
      path,
      title,
      role,
      isScoped: use.isScoped,
      source,
      scope,
      notes,
      links,
      template,
      status,
      omissions,
      parent,
      budget,
      cutBy,
    };
  });
}
