import { BOM, linesOf } from '../../../base/text/lines';
import type { Finding } from '../../../model/finding';
import { rootNameOf } from '../locations';
import { documentOf } from './document';
import type { Skill, SkillSearch } from './skill';

function hidesFrontMatter({ source: { text, isUtf8 } }: Skill): boolean {
  if (!text.startsWith(BOM)) return false;
  const meant = documentOf({ text: text.slice(BOM.length), isUtf8 });
  return 'error' in meant || meant.frontMatter !== undefined;
}

/** Editors do not show the mark, so nothing else tells why a trigger or a description is ignored. */
export const hiddenFrontMatter = ({ host }: SkillSearch, skills: readonly Skill[]): Finding[] =>
  skills
    .filter((skill) => !rootNameOf(host.path.basename(skill.path)) && hidesFrontMatter(skill))
    .map(({ path, title, source }) => ({
      code: 'garbled',
      severity: 'error',
      path,
      span: linesOf(source).content(0),
      message: `${title} starts with a byte order mark, so OpenHands takes its front matter for text, and ignores its name, description and triggers. Save it as UTF-8 without the mark.`,
    }));
