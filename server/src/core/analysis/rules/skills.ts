import type { Host } from '../../base/files/host';
import { findFences } from '../../base/syntax/front-matter';
import type { SourceText } from '../../base/text/source';
import { textAt } from '../../base/text/spans';
import type { InputFile } from '../../model/assembly';

/** A skill that fails to load may never get the role of one. */
export const isSkill = (host: Host, { role, path }: InputFile): boolean =>
  role === 'listed' || host.path.basename(path).toLowerCase() === 'skill.md';

export function lacksDescription({ text }: SourceText): boolean {
  const fences = findFences(text);
  return !fences || !/^["']?description["']?:\s*\S/m.test(textAt(text, fences.yaml));
}
