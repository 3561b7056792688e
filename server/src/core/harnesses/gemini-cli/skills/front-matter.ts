// A skill's name and description: by YAML where that gives two strings, and else line by line.
import { memoize } from '../../../base/memoize';
import {
  findFences,
  opensFrontMatter,
  parseJsYaml,
  parseYaml,
  type Fields,
} from '../../../base/syntax/front-matter';
import type { SourceText } from '../../../base/text/source';
import { subtract, textAt, trimSpan, type Span } from '../../../base/text/spans';
import type { Exclusion } from '../../../model/assembly';
import { commonFault } from '../../../model/input-file';
import type { WrittenText } from '../../../toolkit/skills-list';

const KEY = /^[\w-]+\s*:/;
const OWN_KEY = /^\s*(name|description)\s*:/i;
const BLOCK_MARK = /^[|>][+-]?$/;
const NOT_IN_NAMES = /[:\\/<>*?"|]/g;
const MANUAL_ONLY = /^disable-model-invocation[ \t]*:[ \t]*["']?(?:true|yes)\b/i;

export interface SkillHeader {
  readonly name: WrittenText;
  readonly description: WrittenText;
  /** Set when YAML did not give both: what was written as the description and is not taken. */
  readonly skipped?: readonly Span[];
  /** True when a later or nested key has taken the place of the skill's own name. */
  readonly hasStrayName: boolean;
  /** The line that asks other agents not to offer the skill. */
  readonly manualOnly?: Span;
}

interface Line extends Span {
  readonly text: string;
}

type Values = Partial<Record<'name' | 'description', WrittenText>>;

const linesIn = (text: string, yaml: Span): Line[] =>
  Array.from(textAt(text, yaml).matchAll(/([^\n]*?)\r?\n/g), ({ index, 1: line = '' }) => ({
    text: line,
    start: yaml.start + index,
    end: yaml.start + index + line.length,
  }));

/** The line at `index`, and those after it up to the first that `ends` the value. */
function linesOfValue(lines: readonly Line[], index: number, ends: (line: string) => boolean) {
  let last = index + 1;
  while (last < lines.length && !ends((lines[last] as Line).text)) last++;
  return lines.slice(index, last) as [Line, ...Line[]];
}

const afterKey = (text: string, lines: readonly [Line, ...Line[]]): Span =>
  trimSpan(text, {
    start: lines[0].start + lines[0].text.indexOf(':') + 1,
    end: (lines.at(-1) as Line).end,
  });

/** All that is written under a top-level key. */
function writtenUnder(text: string, lines: readonly Line[], key: string): Span | undefined {
  const opening = new RegExp(`^["']?${key}["']?\\s*:`);
  const index = lines.findIndex((line) => opening.test(line.text));
  const isNext = (line: string): boolean => /^(?:#|["']?[\w-]+["']?\s*:(?:\s|$))/.test(line);
  return index < 0 ? undefined : afterKey(text, linesOfValue(lines, index, isNext));
}

function withoutComment(text: string, span: Span): Span {
  const written = textAt(text, span);
  const comment = /^["'|>#]/.test(written) ? -1 : written.search(/\s#/);
  return comment < 0 ? span : trimSpan(text, { start: span.start, end: span.start + comment });
}

/** Gemini CLI has a later js-yaml than ours, whose numbers are those of YAML 1.2. */
function fieldsIn(written: string): Fields | undefined {
  // Our parsers would stop at such a line, where Gemini CLI's fails.
  if (written.includes('\n---')) return undefined;
  const parsed = parseJsYaml(written, 0);
  if ('error' in parsed) return undefined;
  const isNumber = (key: string): boolean => typeof parsed.fields.get(key)?.value === 'number';
  const later = isNumber('name') || isNumber('description') ? parseYaml(written, 0) : parsed;
  return 'error' in later ? undefined : later.fields;
}

function byYaml(text: string, yaml: Span, lines: readonly Line[]): Values {
  const fields = fieldsIn(textAt(text, yaml).replace(/\r?\n$/, ''));
  const valueOf = (key: string): WrittenText | undefined => {
    const value = fields?.get(key)?.value;
    if (typeof value !== 'string') return undefined;
    const span = writtenUnder(text, lines, key);
    return { text: value, span: span ? withoutComment(text, span) : yaml };
  };
  return { name: valueOf('name'), description: valueOf('description') };
}

const endsDescription = (line: string): boolean =>
  /^\s*(?:#|$)/.test(line) || KEY.test(line) || OWN_KEY.test(line);

/** A key counts in any case and at any depth, and the last wins. Escapes and ` #` are plain text. */
function byLines(text: string, lines: readonly Line[]): Values {
  const values: Values = {};
  for (const [index, line] of lines.entries()) {
    const key = OWN_KEY.exec(line.text)?.[1]?.toLowerCase() as keyof Values | undefined;
    if (!key) continue;
    const own = linesOfValue(lines, index, key === 'name' ? () => true : endsDescription);
    const first = textAt(text, afterKey(text, [line]));
    const parts = [
      key === 'description' && BLOCK_MARK.test(first) ? '' : first,
      ...own.slice(1).map((each) => each.text.trim()),
    ];
    const joined = parts.filter(Boolean).join(' ');
    values[key] = { text: joined.replace(/^(["'])(.*)\1$/s, '$2'), span: afterKey(text, own) };
  }
  return values;
}

function skippedOf(text: string, lines: readonly Line[], { span }: WrittenText): Span[] {
  const written = writtenUnder(text, lines, 'description');
  return subtract(written ? [written] : [], [span])
    .map((each) => trimSpan(text, each))
    .filter((each) => /^\s*[^\s#]/m.test(textAt(text, each)));
}

/** A fence on the line after the first closes nothing. */
function yamlOf(text: string): Span | undefined {
  const yaml = findFences(text)?.yaml;
  const next = yaml && yaml.start === yaml.end && findFences(text.slice(yaml.end))?.yaml;
  return next ? { start: yaml.start, end: yaml.end + next.end } : yaml;
}

function whyNoFences(text: string): Exclusion {
  if (opensFrontMatter(text)) return commonFault('the front matter has no closing line of "---"');
  return commonFault('there is no front matter on the very first line');
}

export const headerOf = memoize(({ text }: SourceText): SkillHeader | Exclusion => {
  const yaml = yamlOf(text);
  if (!yaml) return whyNoFences(text);
  const lines = linesIn(text, yaml);
  const parsed = byYaml(text, yaml, lines);
  const isYaml = parsed.name !== undefined && parsed.description !== undefined;
  const { name, description } = isYaml ? parsed : byLines(text, lines);
  if (!name || !description) {
    const missing = [!name && '"name"', !description && '"description"'].filter(Boolean);
    return commonFault(`the front matter has no ${missing.join(' and no ')}`);
  }
  const ownName = isYaml ? undefined : writtenUnder(text, lines, 'name');
  const manualOnly = lines.find((line) => MANUAL_ONLY.test(line.text));
  return {
    name: { ...name, text: name.text.replace(NOT_IN_NAMES, '-') },
    description,
    skipped: isYaml ? undefined : skippedOf(text, lines, description),
    hasStrayName: ownName !== undefined && !textAt(text, ownName).includes(name.text),
    manualOnly: manualOnly && { start: manualOnly.start, end: manualOnly.end },
  };
});
