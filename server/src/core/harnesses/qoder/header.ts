import type { Finding } from '../../finding';
import type { SourceText } from '../../host';
import { findFences, parseYaml, type Fields, type YamlError } from '../../text/front-matter';
import { linesOf } from '../../text/lines';
import { remember } from '../../text/remember';

/** A file's front matter. */
export interface Header {
  readonly fields: Fields;
  /** Where the text after it starts; 0 when there is none. */
  readonly bodyStart: number;
  readonly fault?: YamlError;
}

export const headerOf = remember((source: SourceText): Header => {
  const fences = findFences(source.text);
  if (!fences) return { fields: new Map(), bodyStart: 0 };
  const { start, end } = fences.yaml;
  const bodyStart = linesOf(source).around(fences.whole).end;
  const parsed = parseYaml(source.text.slice(start, end), start);
  return 'error' in parsed
    ? { fields: new Map(), bodyStart, fault: parsed }
    : { fields: parsed.fields, bodyStart };
});

/** Only a warning, since Qoder may be more lenient than YAML is. */
export function headerFindings(path: string, source: SourceText): Finding[] {
  const { fault } = headerOf(source);
  if (!fault) return [];
  const message = `The front matter cannot be read: ${fault.error}. The file is shown as if it had no keys; what Qoder does with it is not known.`;
  return [{ code: 'invalid-config', severity: 'warning', path, span: fault.span, message }];
}
