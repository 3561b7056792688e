import { memoize } from '../../base/memoize';
import { findFences, parseJsYaml } from '../../base/syntax/front-matter';
import { linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import type { Finding } from '../../model/finding';
import type { FileHeader } from '../../toolkit/rule-folders';

export const headerOf = memoize((source: SourceText): FileHeader => {
  const fences = findFences(source.text);
  if (!fences) return { fields: new Map(), bodyStart: 0 };
  const { start, end } = fences.yaml;
  const bodyStart = linesOf(source).around(fences.whole).end;
  const parsed = parseJsYaml(source.text.slice(start, end), start);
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
