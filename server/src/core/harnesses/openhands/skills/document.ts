// Splits a skill into front matter and body, as python-frontmatter does.
import { memoize } from '../../../base/memoize';
import type { Fields, YamlError } from '../../../base/syntax/front-matter';
import { parsePythonYaml } from '../../../base/syntax/python-yaml';
import type { SourceText } from '../../../base/text/source';
import { textAt, type Span } from '../../../base/text/spans';
import { stripSpan } from '../python-text';

const FENCE = /(?<=^|[\r\n])-{3,}[^\S\r\n\uFEFF]*(?=[\r\n]|$)/g;
export interface SkillDocument {
  readonly fields: Fields;
  readonly frontMatter?: Span;
  /** Stripped. */
  readonly body: Span;
}

/** Fences are looked for in the stripped text, so blank lines may come first, but no BOM. */
export const documentOf = memoize(({ text }: SourceText): SkillDocument | YamlError => {
  const whole = stripSpan(text);
  const stripped = textAt(text, whole);
  const [opening, closing] = stripped.startsWith('---') ? stripped.matchAll(FENCE) : [];
  if (opening?.index !== 0 || !closing) return { fields: new Map(), body: whole };

  const yaml = { start: whole.start + opening[0].length, end: whole.start + closing.index };
  const parsed = parsePythonYaml(textAt(text, yaml), yaml.start);
  if ('error' in parsed) return parsed;
  const end = yaml.end + closing[0].length;
  return {
    fields: parsed.fields,
    frontMatter: { start: whole.start, end },
    body: stripSpan(text, { start: end, end: whole.end }),
  };
});
