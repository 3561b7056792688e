import { memoize } from '../../../base/memoize';
import { sha256 } from '../../../base/text/sha256';
import type { SourceText } from '../../../base/text/source';
import type { Span } from '../../../base/text/spans';
import { generated, sizeOf, type Traced } from '../../../base/text/traced';
import type { InputFile, Limit, Pool, Section, Zone } from '../../../model/assembly';
import { explainOmissions } from '../../../model/input-file';
import { fileSection } from '../../../toolkit/sections';
import { escapeXml } from '../../../toolkit/xml';
import type { ReleaseRules } from '../releases';
import { wholePairs } from '../surrogates';
import { estimateBundled, type Bundled, type BundledSizes } from './bundled';
import type { FoundSkills, Skill } from './discover';

export const OPENING = '<available_skills>\n';
export const CLOSING = '\n</available_skills>';
export const OWN_SKILLS = 'Your skills';
const DESCRIPTION_TAGS = '\n    <description></description>'.length;
const MAX_SHORTENED_LENGTH = 220;
const MIN_SHORTENED_LENGTH = 4;

/** Built-in text that counts against the limit: an introduction, and a notice once anything is cut. */
const OVERHEAD = {
  '2026.7': { whole: 419, shortened: 515, fewer: 531 },
  '2026.8': { whole: 330, shortened: 443, fewer: 443 },
};

export interface SkillCatalogue {
  readonly sections: readonly Section[];
  readonly files: readonly InputFile[];
  readonly pool?: Pool;
}

/** How many of the user's skills are listed, and the length that descriptions may have. */
interface CatalogueSize {
  readonly count: number;
  readonly maxLength: number;
}

const versionOf = memoize((source: SourceText) => sha256(source.text, 16));

const onOneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** The description as listed, and the part of the file that it stands for. */
function shorten(
  { description }: Skill,
  maxLength: number,
  rules: ReleaseRules,
): { text: string; from: Span } {
  const { span } = description;
  const text = maxLength === Infinity ? description.text : onOneLine(description.text);
  if (text.length <= maxLength) return { text, from: span };
  const { end } = wholePairs(text, { start: 0, end: Math.max(0, maxLength - '...'.length) }, rules);
  const kept = text.slice(0, end).trimEnd();
  return { text: kept && `${kept}...`, from: { start: span.start, end: span.start + kept.length } };
}

export function entryOf(skill: Skill, maxLength: number, rules: ReleaseRules): Traced {
  const { text, from } = shorten(skill, maxLength, rules);
  const version = rules.skillsHaveVersions
    ? `\n    <version>sha256:${versionOf(skill.source)}</version>`
    : '';
  const head = `  <skill>\n    <name>${escapeXml(skill.name)}</name>`;
  const tail = `\n    <location>${escapeXml(skill.location)}</location>${version}\n  </skill>`;
  if (!text) return generated(head + tail);
  return [
    ...generated(`${head}\n    <description>`),
    { kind: 'derived', text: escapeXml(text), from },
    ...generated(`</description>${tail}`),
  ];
}

/** The largest whole number in the range that passes, if all below it pass too. */
function largest(
  low: number,
  high: number,
  passes: (value: number) => boolean,
): number | undefined {
  if (high < low || !passes(low)) return undefined;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function lengthOf(
  skills: readonly Skill[],
  size: CatalogueSize,
  bundled: Bundled,
  rules: ReleaseRules,
): number {
  const overhead = OVERHEAD[rules.line];
  const cutOverhead = size.count < skills.length ? overhead.fewer : overhead.shortened;
  const isWhole = size.count === skills.length && size.maxLength === Infinity;
  const description = Math.min(size.maxLength, bundled.descriptionLength);
  const bundledEntry = bundled.entryLength + (description && description + DESCRIPTION_TAGS);
  return skills
    .slice(0, size.count)
    .reduce(
      (sum, skill) => sum + sizeOf(entryOf(skill, size.maxLength, rules)) + 1,
      (isWhole ? overhead.whole : cutOverhead) +
        (OPENING + CLOSING).length -
        1 +
        bundled.count * bundledEntry,
    );
}

/** As many names as fit come first; what is left then goes to descriptions, from 2026.8. */
function chooseSize(
  { listed, maxEntries }: FoundSkills,
  bundled: Bundled,
  limit: Limit,
  rules: ReleaseRules,
): CatalogueSize {
  const fits = (size: CatalogueSize): boolean =>
    lengthOf(listed, size, bundled, rules) <= limit.value;
  const maxCount = Math.min(listed.length, Math.max(0, maxEntries - bundled.count));
  if (fits({ count: maxCount, maxLength: Infinity }))
    return { count: maxCount, maxLength: Infinity };
  const count = largest(0, maxCount, (each) => fits({ count: each, maxLength: 0 })) ?? 0;
  if (rules.line === '2026.7') return { count, maxLength: 0 };
  const maxLength = largest(MIN_SHORTENED_LENGTH, MAX_SHORTENED_LENGTH, (each) =>
    fits({ count, maxLength: each }),
  );
  return { count, maxLength: maxLength ?? 0 };
}

function describeSkill(
  skill: Skill,
  maxLength: number | undefined,
  pool: Pool,
  rules: ReleaseRules,
): InputFile {
  const { path, title, source, description } = skill;
  const isWhole = onOneLine(description.text).length <= (maxLength ?? 0);
  const kept = maxLength ? [shorten(skill, maxLength, rules).from] : [];
  const cause = { span: description.span, reason: 'limit' as const };
  return {
    path,
    title,
    source,
    role: 'listed',
    status: maxLength === undefined ? 'dropped' : isWhole ? 'whole' : 'truncated',
    cutBy: isWhole ? undefined : pool,
    omissions: explainOmissions(source, kept, [cause], 'on-demand'),
  };
}

/** Lists the first `count` of the skills. The rest are dropped for the limit. */
export function listSkills(
  skills: readonly Skill[],
  { count, maxLength }: CatalogueSize,
  usage: Pick<Pool, 'used' | 'limit' | 'isEstimate'>,
  zone: Zone,
  rules: ReleaseRules,
): SkillCatalogue {
  const sections = skills.slice(0, count).map((skill, index) =>
    fileSection(zone, skill.path, entryOf(skill, maxLength, rules), {
      opening: index === 0 ? OPENING : '',
      closing: index === count - 1 ? CLOSING : '',
      catalogue: OWN_SKILLS,
    }),
  );
  const spenders = sections.map(({ path, body }) => ({ path, charged: sizeOf(body) }));
  const pool = { name: 'skills catalogue', ...usage, spenders };
  const files = skills.map((skill, index) =>
    describeSkill(skill, index < count ? maxLength : undefined, pool, rules),
  );
  return { sections, files, pool };
}

export function buildCatalogue(
  found: FoundSkills,
  limit: Limit,
  rules: ReleaseRules,
  measured?: BundledSizes,
): SkillCatalogue {
  const { listed, unlisted } = found;
  const bundled = { ...estimateBundled(found.bundled, rules), ...measured };
  if (listed.length === 0) {
    return { sections: bundled.count > 0 ? [bundled.section] : [], files: unlisted };
  }

  const size = chooseSize(found, bundled, limit, rules);
  const used = Math.round(
    lengthOf(listed, { count: listed.length, maxLength: Infinity }, bundled, rules),
  );
  const usage = { used, limit, isEstimate: bundled.count > 0 && !measured };
  const { sections, files, pool } = listSkills(listed, size, usage, 'stable', rules);
  // The harness's notice counts the skills left out, so their number is part of the stable text.
  const variant = [
    bundled.section.variant,
    size.count < listed.length && `${listed.length - size.count} skills left out`,
  ]
    .filter(Boolean)
    .join(', ');

  return {
    sections: [{ ...bundled.section, variant: variant || undefined }, ...sections],
    files: [...files, ...unlisted],
    pool,
  };
}
