import type { SourceText } from '../../../base/text/source';
import {
  findFences,
  opensFrontMatter,
  parseYaml,
  type Field,
  type Fields,
  type YamlError,
} from '../../../base/syntax/front-matter';
import { isObject, parseJson, plainValue } from '../../../base/syntax/json';
import { memoize } from '../../../base/memoize';
import { FILE_START, spanOfMatch, textAt, type Span } from '../../../base/text/spans';
import type { ReleaseRules } from '../releases';

export type Gates = Readonly<Record<string, unknown>>;

export interface Metadata {
  readonly name?: string;
  readonly description?: { readonly text: string; readonly span: Span };
  readonly isHiddenFromModel: boolean;
  /** `metadata.openclaw`. */
  readonly gates: Gates;
  /** A YAML error that the harness gets past. */
  readonly forgiven?: YamlError;
}

export const asRecord = (value: unknown): Gates | undefined =>
  isObject(value) ? value : undefined;

/** Each `key: rest of line`, read with no regard for YAML. */
function lineFields(yaml: string, offset: number): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const match of yaml.matchAll(/^([\w-]+):[^\S\r\n]*(\S.*)$/gm)) {
    const [, key = '', value = ''] = match;
    const end = offset + spanOfMatch(match).end;
    const span = { start: end - value.length, end };
    fields.set(key, { value: value.trim().replace(/^(["'])(.*)\1$/, '$2'), span });
  }
  return fields;
}

/** Up to 2026.7 any error falls back to reading by line; later, only one in the description. */
function recover(yaml: string, offset: number, line: ReleaseRules['line']): Fields | undefined {
  const byLine = lineFields(yaml, offset);
  if (line === '2026.7') return byLine;
  const description = byLine.get('description');
  if (!description) return undefined;
  const { start, end } = description.span;
  const standIn = `"${' '.repeat(Math.max(0, end - start - 2))}"`;
  const retried = parseYaml(
    yaml.slice(0, start - offset) + standIn + yaml.slice(end - offset),
    offset,
  );
  return 'fields' in retried ? new Map(retried.fields).set('description', description) : undefined;
}

function asText(field: Field | undefined, file: string): string | undefined {
  if (!field) return undefined;
  const { value, span } = field;
  if (typeof value === 'string') return value.trim() || undefined;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  // Only a flat list is written out, since aliases can make a deeper value endless.
  const isFlatList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  if (isFlatList) return JSON.stringify(value);
  return value === null ? undefined : textAt(file, span).trim();
}

function gatesOf(value: unknown): Gates {
  const parsed = typeof value === 'string' ? parseJson(value, '') : undefined;
  const metadata = asRecord(parsed && !('error' in parsed) ? plainValue(parsed) : value);
  return asRecord(metadata?.openclaw) ?? asRecord(metadata?.clawdbot) ?? {};
}

function read(source: SourceText, line: ReleaseRules['line']): Metadata | YamlError {
  // The harness takes a lone return for a line end. Offsets stay as they were.
  const text = source.text.replace(/\r(?!\n)/g, '\n');
  const fences = findFences(text);
  if (!fences) {
    const error = opensFrontMatter(text)
      ? 'its front matter has no closing "---" line'
      : 'it must start with a "---" line that opens YAML front matter';
    return { error, span: FILE_START };
  }
  const yaml = textAt(text, fences.yaml);
  const parsed = parseYaml(yaml, fences.yaml.start);
  const forgiven = 'error' in parsed ? parsed : undefined;
  const fields = 'fields' in parsed ? parsed.fields : recover(yaml, fences.yaml.start, line);
  const descriptionField = fields?.get('description');
  const description = asText(descriptionField, text);
  if (forgiven && !description) {
    return { ...forgiven, error: `its front matter is not valid YAML (${forgiven.error})` };
  }
  return {
    name: asText(fields?.get('name'), text),
    description:
      descriptionField && description
        ? { text: description, span: descriptionField.span }
        : undefined,
    isHiddenFromModel: /^(true|yes|on|1)$/i.test(
      asText(fields?.get('disable-model-invocation'), text) ?? '',
    ),
    gates: gatesOf(fields?.get('metadata')?.value),
    forgiven,
  };
}

const READERS = {
  '2026.7': memoize((source: SourceText) => read(source, '2026.7')),
  '2026.8': memoize((source: SourceText) => read(source, '2026.8')),
};

/** A SKILL.md's front matter as this release reads it. */
export const readMetadata = (source: SourceText, rules: ReleaseRules): Metadata | YamlError =>
  READERS[rules.line](source);
