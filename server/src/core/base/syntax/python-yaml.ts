// YAML as PyYAML reads it. Unlike js-yaml, it takes "yes" for true and allows a repeated key.
import type { ScalarTag } from 'yaml';
import { yamlLibrary } from '../libraries';
import type { Span } from '../text/spans';
import { fieldsOf, sizeError, type ParsedYaml, withoutQuotes } from './front-matter';

const UNPRINTABLE = /[^\t\n\r -~\x85\xA0-\uFFFF]/;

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

/** `written` starts at `offset` in its file. */
export function parsePythonYaml(written: string, offset: number): ParsedYaml {
  const at = (start = 0, end = start): Span => ({
    start: offset + start,
    end: offset + Math.min(end, written.length),
  });
  const yaml = written.replace(/\r(?!\n)/g, '\n');
  const tooLarge = sizeError(yaml, offset);
  if (tooLarge) return tooLarge;
  const control = yaml.search(UNPRINTABLE);
  if (control !== -1)
    return { error: 'it has a control character', span: at(control, control + 1) };
  try {
    const document = yamlLibrary().parseDocument(yaml, {
      schema: 'failsafe',
      customTags: PYTHON_SCALARS,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'silent',
    });
    const problem =
      document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (problem) {
      const isColon = problem.code === 'BLOCK_AS_IMPLICIT_KEY';
      const error = isColon
        ? 'a value that holds ": " needs quotes'
        : withoutQuotes(problem.message);
      return { error, span: at(...problem.pos) };
    }
    const parsed = fieldsOf(document, offset);
    return 'error' in parsed ? { ...parsed, span: at() } : parsed;
  } catch (cause) {
    return { error: withoutQuotes((cause as Error).message), span: at() };
  }
}
