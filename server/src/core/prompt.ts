import type { Subject } from './inspect';
import type { Assembly, BuiltinSection, FileSection, InputFile, Section, Zone } from './model';
import { sha256 } from './text/sha256';
import type { Span } from './text/spans';
import { sourceSpans, textOf } from './text/traced';
import { formatNumber } from './text/wording';

export const PROMPT_PARTS = ['whole', 'stable', 'volatile', 'files'] as const;
export type PromptPart = (typeof PROMPT_PARTS)[number];

/** Neighbouring built-in sections, or the entries of one catalogue, or one file's section. */
export type Run =
  | { readonly kind: 'builtin'; readonly sections: BuiltinSection[] }
  | { readonly kind: 'file'; readonly sections: FileSection[] };

export function runsOf(assembly: Assembly, zone: Zone): Run[] {
  const runs: Run[] = [];
  for (const section of assembly.sections) {
    if (section.zone !== zone) continue;
    const last = runs.at(-1);
    if (section.kind === 'builtin') {
      if (last?.kind === 'builtin') last.sections.push(section);
      else runs.push({ kind: 'builtin', sections: [section] });
    } else if (
      last?.kind === 'file' &&
      section.catalogue &&
      last.sections[0]?.catalogue === section.catalogue
    ) {
      last.sections.push(section);
    } else {
      runs.push({ kind: 'file', sections: [section] });
    }
  }
  return runs;
}

/** "Tooling … Project Context". */
export function runTitle(sections: readonly BuiltinSection[]): string {
  const headed = sections.filter(({ isUnheaded }) => !isUnheaded);
  const titles = (headed.length > 0 ? headed : sections).map(({ title }) => title);
  return titles.length > 1 ? `${titles[0]} … ${titles.at(-1)}` : titles.join();
}

function placeholder(harnessName: string, sections: readonly BuiltinSection[]): string {
  const tokens = sections.reduce((sum, { estimatedTokens }) => sum + estimatedTokens, 0);
  const step = tokens >= 1000 ? 100 : 10;
  const facts = [
    runTitle(sections),
    ...sections.flatMap(({ variant }) => variant?.replace(/\s+/g, ' ') ?? []),
    `about ${formatNumber(Math.floor(tokens / step) * step)} tokens`,
  ];
  return `[${harnessName} built-in, not shown: ${facts.join(', ')}]`;
}

export const wrappedText = ({ opening, body, closing }: FileSection): string =>
  opening + textOf(body) + closing;

type Prompt = Pick<Subject, 'harness' | 'assembly'>;

export function renderPrompt({ harness, assembly }: Prompt, part: PromptPart): string {
  const render = (zone: Zone): string =>
    runsOf(assembly, zone)
      .flatMap((run) => {
        if (run.kind === 'file') return run.sections.map(wrappedText);
        return part === 'files' ? [] : placeholder(harness.name, run.sections);
      })
      .join(assembly.separator);
  if (part === 'stable' || part === 'volatile') return render(part);
  const volatile = render('volatile');
  return volatile
    ? [render('stable'), assembly.boundary.line, volatile].join('\n')
    : render('stable');
}

export const fingerprintOf = (prompt: Prompt): string => sha256(renderPrompt(prompt, 'stable'), 12);

export const hasPlaceholders = ({ sections }: Assembly, part: PromptPart): boolean =>
  sections.some(({ kind, zone }) => kind === 'builtin' && (part === 'whole' || part === zone));

export const isSectionOf = (section: Section, path: string): section is FileSection =>
  section.kind === 'file' && section.path === path;

/** The parts of a file that reach the model, in one zone or in any. */
export const sentSpans = (assembly: Assembly, path: string, zone?: Zone): Span[] =>
  sourceSpans(
    assembly.sections.flatMap((section) =>
      isSectionOf(section, path) && (zone ?? section.zone) === section.zone ? section.body : [],
    ),
  );

export const fileAt = ({ files }: Assembly, path: string): InputFile | undefined =>
  files.find((file) => file.path === path);

/** The files that leave nothing in the prompt, not even a marker. */
export function unsentFiles({ files, sections }: Assembly): InputFile[] {
  const sent = new Set(sections.map((section) => section.kind === 'file' && section.path));
  return files.filter(({ path }) => !sent.has(path));
}
