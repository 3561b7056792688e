import { isMap, isNode, isScalar, parseDocument, type ScalarTag } from 'yaml';
import type { SourceText } from '../../../host';
import type { Field, Fields, YamlError } from '../../../text/front-matter';
import { remember } from '../../../text/remember';
import { textAt, type Span } from '../../../text/spans';
import { formatNumber } from '../../../text/wording';
import { stripSpan } from '../python-text';

const MAX_BYTES = 64 * 1024;
const FENCE = /(?<=^|[\r\n])-{3,}[^\S\r\n\uFEFF]*(?=[\r\n]|$)/g;
const UNPRINTABLE = /[^\t\n\r -~\x85\xA0-\uFFFF]/;

export interface Document {
  readonly fields: Fields;
  readonly frontMatter?: Span;
  /** Stripped. */
  readonly body: Span;
}

const scalar = (name: string, test: RegExp, resolve: (text: string) => unknown): ScalarTag => ({
  tag: `tag:yaml.org,2002:${name}`,
  default: true,
  test,
  resolve,
});

/** YAML 1.1 as Python reads it. The library's own 1.1 also takes "y", "n" and "1e3" for values. */
const PYTHON_SCALARS = [
  scalar('null', /^(?:~|null|Null|NULL|)$/, () => null),
  scalar('bool', /^(?:[Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON)$/, () => true),
  scalar('bool', /^(?:[Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF)$/, () => false),
  scalar('int', /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/, Number),
  scalar('float', /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/, Number),
  scalar('float', /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/, Number),
  scalar(
    'timestamp',
    /^\d{4}-(?:\d\d-\d\d|\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?)$/,
    (text) => new Date(text),
  ),
];

/** The shared reader is for YAML 1.2, where a repeated key is an error and "yes" is text. */
function readFields(text: string, place: Span): Fields | YamlError {
  const at = (start = 0, end = start): Span => ({
    start: place.start + start,
    end: Math.min(place.start + end, place.end),
  });
  const yaml = textAt(text, place).replace(/\r(?!\n)/g, '\n');
  if (Buffer.byteLength(yaml) > MAX_BYTES) {
    return { error: `it is over the limit of ${formatNumber(MAX_BYTES)} bytes`, span: at() };
  }
  const control = yaml.search(UNPRINTABLE);
  if (control !== -1)
    return { error: 'it has a control character', span: at(control, control + 1) };
  const fields = new Map<string, Field>();
  try {
    const document = parseDocument(yaml, {
      schema: 'failsafe',
      customTags: PYTHON_SCALARS,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'silent',
    });
    const [problem] = [
      ...document.errors,
      ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED'),
    ];
    if (problem) {
      const isColon = problem.code === 'BLOCK_AS_IMPLICIT_KEY';
      const error = isColon ? 'a value that holds ": " needs quotes' : problem.message;
      return { error, span: at(...problem.pos) };
    }
    for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
      if (!isScalar(key) || !isNode(value)) continue;
      const span = at(value.range[0], value.range[1]);
      fields.set(String(key.value), { value: value.toJS(document), span });
    }
  } catch (cause) {
    return { error: (cause as Error).message, span: at() };
  }
  return fields;
}

/** Fences are looked for in the stripped text, so blank lines may come first, but no BOM. */
export const documentOf = remember(({ text }: SourceText): Document | YamlError => {
  const whole = stripSpan(text);
  const stripped = textAt(text, whole);
  const [opening, closing] = stripped.startsWith('---') ? stripped.matchAll(FENCE) : [];
  if (opening?.index !== 0 || !closing) return { fields: new Map(), body: whole };

  const yaml = { start: whole.start + opening[0].length, end: whole.start + closing.index };
  const fields = readFields(text, yaml);
  if ('error' in fields) return fields;
  const end = yaml.end + closing[0].length;
  return {
    fields,
    frontMatter: { start: whole.start, end },
    body: stripSpan(text, { start: end, end: whole.end }),
  };
});
