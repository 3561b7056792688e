// Rewrites the top of a skill so that it is front matter with a name and a description.
import { parseYaml } from '../../base/syntax/front-matter';
import { BOM, lineEndOf } from '../../base/text/lines';
import type { TextEdit } from '../../model/fix';
import { describeSkill } from './skill-description';

const FENCE = /^\s*-{3,}\s*$/;
const KEY = /^([\w-]+)[ \t]*[:：][ \t]*([^]*)/;
const OWN_KEY = /^(?:name|description)[ \t]*[:：]/i;
/** The turns of an example in a description look like keys, and are not. */
const NEXT_ENTRY = /\n(?=#|(?!(?:[Uu]ser|[Aa]ssistant|Context):)[\w-]+[ \t]*[:：])/;
const MAY_PRECEDE = /^\s*$|^#{1,6}\s|^\s*<!--.*-->\s*$/;

interface Header {
  readonly preamble: readonly string[];
  readonly yaml: readonly string[];
  /** How many lines at the top of the file those and their fences take. */
  readonly length: number;
}

/** Front matter as it was meant: after a heading, perhaps, or with a fence missing. */
function findHeader(lines: readonly string[]): Header | undefined {
  const first = lines.findIndex((line) => !MAY_PRECEDE.test(line));
  const isFenced = FENCE.test(lines[first] ?? '');
  const start = first + Number(isFenced);
  const rest = lines.slice(start);
  const closing = rest.findIndex((line) => FENCE.test(line));
  const inside = rest.slice(0, Math.max(0, closing));
  const preamble = lines.slice(0, first);
  const isYaml = (line: string): boolean => KEY.test(line) || /^(?:\s|#|- |[}\]]|$)/.test(line);
  const hasOwnKey = (some: readonly string[]): boolean => some.some((line) => OWN_KEY.test(line));
  // A rule far below is no closing fence.
  const isClosed = closing >= 0 && !/\n\s*\n#+ .*\n\s*\n/.test(inside.join('\n'));
  if (isFenced && isClosed && (hasOwnKey(inside) || (first === 0 && inside.every(isYaml)))) {
    return { preamble, yaml: inside, length: start + closing + 1 };
  }
  const end = rest.findIndex((line) => !KEY.test(line) && !/^\s+\S/.test(line));
  const yaml = end < 0 ? rest : rest.slice(0, end);
  // Under a heading, and with no fence, "Description: …" is a line of the text.
  if (!hasOwnKey(yaml) || (!isFenced && preamble.some((line) => line.trim()))) return undefined;
  return { preamble, yaml, length: start + yaml.length + Number(closing === yaml.length) };
}

/** A string in JSON is one in YAML too. */
const quoted = (text: string): string => JSON.stringify(text);

function valueOf(entry: string): unknown {
  const parsed = parseYaml(entry, 0);
  return 'fields' in parsed ? ([...parsed.fields.values()][0]?.value ?? null) : undefined;
}

/** One key with its lines. Nothing for a name or description that is empty. */
function repairEntry(entry: string): string[] {
  const [, written = '', value = ''] = KEY.exec(entry) ?? [];
  const isOwn = OWN_KEY.test(entry);
  const key = isOwn ? written.toLowerCase() : written;
  const parsed = valueOf(entry);
  if (!written || (!isOwn && parsed !== undefined)) return [entry];
  if (isOwn && typeof parsed === 'string' && key === written) return parsed.trim() ? [entry] : [];
  // A nested value that is broken cannot be mended by quoting it.
  if (!isOwn && /^(?:[{\n]|$)/.test(value)) return [entry];
  const text = (typeof parsed === 'string' ? parsed : value.replace(/^[|>][+-]?\s*\n/, ''))
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  return text ? [`${key}: ${quoted(text)}`] : [];
}

const nameEntry = (name: string): string =>
  `name: ${/^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][a-z\d-]*$/.test(name) ? name : quoted(name)}`;

export interface FrontMatterRepair {
  readonly edit: TextEdit;
  readonly isNew: boolean;
}

/** `undefined` when nothing in the file describes it. With `renames`, any other name is replaced. */
export function repairFrontMatter(
  text: string,
  name: string,
  renames = false,
): FrontMatterRepair | undefined {
  const start = text.startsWith(BOM) ? BOM.length : 0;
  const withEnds = text.slice(start).split(/(?<=\n)/);
  const header = findHeader(withEnds.map((line) => line.replace(/\r?\n$/, '')));
  const { preamble = [], yaml = [], length = 0 } = header ?? {};
  const end = start + withEnds.slice(0, length).join('').length;
  const displaced = preamble.join('\n').trim();

  const entries = (yaml.length > 0 ? yaml.join('\n').split(NEXT_ENTRY) : [])
    .flatMap(repairEntry)
    .filter((entry) => !(renames && entry.startsWith('name') && OWN_KEY.test(entry)));
  const has = (key: string): boolean =>
    entries.some((entry) => new RegExp(`^["']?${key}["']?\\s*:`).test(entry));
  if (!has('name')) entries.unshift(nameEntry(name));
  if (!has('description')) {
    const description = describeSkill(`${displaced}\n\n${text.slice(end)}`);
    if (description === undefined) return undefined;
    entries.push(`description: ${quoted(description)}`);
  }
  const after = displaced ? ['', displaced] : header ? [] : [''];
  const block = ['---', ...entries, '---', ...after, ''].join('\n');
  return {
    edit: { span: { start, end }, text: block.replaceAll('\n', lineEndOf(text)) },
    isNew: !header,
  };
}
