import type { Host } from '../../base/files/host';
import { findFences } from '../../base/syntax/front-matter';
import type { SourceText } from '../../base/text/source';
import { textAt } from '../../base/text/spans';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';

/** The `match` of a finding whose `unit` is a value that lacks its quotes. */
export const COMMENT_IN_VALUE = 'comment in a value';
const MISSPELT_KEY = 'misspelt ';

/** The `match` of a finding that marks another spelling of this key. */
export const misspeltKey = (key: string): string => MISSPELT_KEY + key;

export const properKeyIn = ({ match }: Finding): string | undefined =>
  match?.startsWith(MISSPELT_KEY) ? match.slice(MISSPELT_KEY.length) : undefined;

/** Catalogues list other things too. The nearest folder with such a name tells which this is. */
const shelfOf = (host: Host, { role, path }: InputFile): string | undefined =>
  role === 'listed' && !/(?:[\\/]AGENTS|\.instructions)\.md$/.test(path)
    ? path
        .split(host.path.sep)
        .findLast((name) =>
          /^(?:skills|microagents|commands|agents|instructions|rules)$/.test(name),
        )
    : undefined;

/** A skill that fails to load may never get the role of one. */
export const isSkill = (host: Host, file: InputFile): boolean =>
  /^skill\.md$/i.test(host.path.basename(file.path)) ||
  ['skills', 'microagents'].includes(shelfOf(host, file) ?? '');

/** A skill, a command or a subagent: a file whose front matter describes it to the model. */
export const isSelfDescribed = (host: Host, file: InputFile): boolean =>
  isSkill(host, file) || ['commands', 'agents'].includes(shelfOf(host, file) ?? '');

export function lacksDescription({ text }: SourceText): boolean {
  const fences = findFences(text);
  return !fences || !/^["']?description["']?:\s*\S/m.test(textAt(text, fences.yaml));
}
