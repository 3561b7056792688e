import {
  ZONES,
  type Assembly,
  type BuiltinSection,
  type FileSection,
  type Section,
  type TextSection,
  type Zone,
} from './assembly';
import { fileAt } from './queries';
import { sha256 } from '../base/text/sha256';
import { sum } from '../base/sum';
import { rescaled, type TokenizerName } from '../base/text/tokenizers';
import { textOf } from '../base/text/traced';
import { formatNumber } from '../base/text/wording';

export type PromptPart = 'whole' | 'stable' | 'volatile' | 'files';

/** Neighbouring built-in or captured sections, or the entries of one catalogue, or one other section. */
export type Run =
  | { readonly kind: 'builtin'; readonly sections: BuiltinSection[] }
  | { readonly kind: 'file'; readonly sections: FileSection[] }
  | { readonly kind: 'text'; readonly sections: TextSection[] };

const isBare = (section: Section): boolean =>
  section.kind === 'builtin' && !section.opening && !section.closing;

function continues(previous: Section, next: Section): boolean {
  if (previous.kind === 'text' && next.kind === 'text') {
    return Boolean(previous.isCaptured && next.isCaptured) && next.catalogue === previous.catalogue;
  }
  return previous.kind === 'file' && next.kind === 'file'
    ? next.catalogue !== undefined && next.catalogue === previous.catalogue
    : isBare(previous) && isBare(next);
}

export function runsOf(assembly: Assembly, zone: Zone): Run[] {
  const runs: { kind: Section['kind']; sections: Section[] }[] = [];
  for (const section of assembly.sections) {
    if (section.zone !== zone) continue;
    const sections = runs.at(-1)?.sections;
    if (sections?.[0] && continues(sections[0], section)) sections.push(section);
    else runs.push({ kind: section.kind, sections: [section] });
  }
  return runs as Run[];
}

export const catalogueOf = (section: Section): string | undefined =>
  section.kind === 'builtin' ? undefined : section.catalogue;

/**
 * For listing, not for rendering: a harness may sort the user's entries in among its own, and each
 * catalogue should still be one item.
 */
export function withCataloguesGathered(assembly: Assembly): Assembly {
  const groups = new Map<string | Section, Section[]>();
  for (const section of assembly.sections) {
    const name = catalogueOf(section);
    const key = name === undefined ? section : `${section.zone} ${name}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(section);
  }
  return { ...assembly, sections: [...groups.values()].flat() };
}

/** The zones to draw: both sides of a boundary, or else those that have anything. */
export const zonesIn = ({ sections, boundary }: Assembly): Zone[] =>
  ZONES.filter((zone) =>
    boundary ? zone !== 'unknown' : sections.some((each) => each.zone === zone),
  );

/** "Tooling", or "Tooling … Project Context" for a run. It is part of the rendered prompt. */
export function runTitle(
  sections: readonly Pick<BuiltinSection, 'title' | 'isUnheaded'>[],
): string {
  const headed = sections.filter(({ isUnheaded }) => !isUnheaded);
  const titles = (headed.length > 0 ? headed : sections).map(({ title }) => title);
  return titles.length > 1 ? `${titles[0]} … ${titles.at(-1)}` : titles.join();
}

/** What is known of some built-in sections' size, such as "about 5,500 tokens". */
function describeEstimate(sections: readonly BuiltinSection[], tokenizer: TokenizerName): string {
  const known = sections.flatMap(({ estimatedTokens }) => estimatedTokens ?? []);
  if (known.length === 0) return 'size unknown';
  const tokens = sum(known.map((each) => rescaled(each, tokenizer)));
  const step = tokens >= 1000 ? 100 : tokens >= 10 ? 10 : 1;
  const figure = `about ${formatNumber(Math.floor(tokens / step) * step)} tokens`;
  return known.length < sections.length ? `${figure} and more of unknown size` : figure;
}

export const PLACEHOLDER = /\[[^[\]\n]+ built-in, not shown: [^\]\n]*\]/;

/** The line that stands for built-in text. A harness may also put one inside a file's text. */
export function placeholder(
  { harness, tokenizer }: Omit<Prompt, 'assembly'>,
  sections: readonly BuiltinSection[],
): string {
  const facts = [
    runTitle(sections),
    ...sections.flatMap(({ variant }) => variant?.replace(/\s+/g, ' ') ?? []),
    describeEstimate(sections, tokenizer),
  ];
  return `[${harness.name} built-in, not shown: ${facts.join(', ')}]`;
}

export const bodyText = (section: FileSection | TextSection): string =>
  section.kind === 'file' ? textOf(section.body) : section.text;

export const wrappedText = (section: FileSection | TextSection): string =>
  section.opening + bodyText(section) + section.closing;

/** Whether the user wrote it. */
export const isOwn = (assembly: Assembly, section: Section): boolean =>
  section.kind === 'file'
    ? fileAt(assembly, section.path)?.role !== 'builtin'
    : section.kind === 'text' && section.origin !== undefined;

interface Prompt {
  readonly harness: { readonly name: string };
  readonly assembly: Assembly;
  readonly tokenizer: TokenizerName;
}

function renderZone(prompt: Prompt, zone: Zone, isOwnOnly: boolean): string {
  const { assembly } = prompt;
  const parts = runsOf(assembly, zone).flatMap((run): { first: Section; text: string }[] => {
    if (run.kind !== 'builtin')
      return run.sections.map((first) => ({ first, text: wrappedText(first) }));
    const [first] = run.sections as [BuiltinSection];
    const { opening = '', closing = '' } = first;
    return [{ first, text: opening + placeholder(prompt, run.sections) + closing }];
  });
  return parts
    .filter(({ first }) => !isOwnOnly || isOwn(assembly, first))
    .map(({ first, text }, index) => (index > 0 ? (first.joiner ?? assembly.separator) : '') + text)
    .join('');
}

export function renderPrompt(prompt: Prompt, part: PromptPart): string {
  if (part === 'stable' || part === 'volatile') return renderZone(prompt, part, false);
  const [stable, volatile, unknown] = ZONES.map((zone) =>
    renderZone(prompt, zone, part === 'files'),
  );
  const boundary = volatile ? prompt.assembly.boundary?.line : undefined;
  return [stable, boundary, volatile, unknown].filter(Boolean).join('\n');
}

export const fingerprintOf = (prompt: Prompt): string => sha256(renderPrompt(prompt, 'stable'), 12);

export const hasPlaceholders = ({ sections }: Assembly, part: PromptPart): boolean =>
  sections.some(({ kind, zone }) => kind === 'builtin' && (part === 'whole' || part === zone));
