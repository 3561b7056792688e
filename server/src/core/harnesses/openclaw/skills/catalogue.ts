import type { SourceText } from '../../../host';
import { explainOmissions } from '../../../input-file';
import type { FileSection, InputFile, Limit, Pool, Section } from '../../../model';
import { remember } from '../../../text/remember';
import { sha256 } from '../../../text/sha256';
import type { Span } from '../../../text/spans';
import { generated, sizeOf, type Traced } from '../../../text/traced';
import type { Rules } from '../releases';
import { wholePairs } from '../surrogates';
import { estimateBundled, type Bundled, type BundledSizes } from './bundled';
import type { FoundSkills, Skill } from './discover';

export const OPENING = '<available_skills>\n';
export const CLOSING = '\n</available_skills>';
export const OWN_SKILLS = 'Your skills';
const DESCRIPTION_TAGS = '\n    <description></description>'.length;
const LONGEST_SHORTENED = 220;
const SHORTEST_SHORTENED = 4;
const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

/** Built-in text that counts against the limit: an introduction, and a notice once anything is cut. */
const OVERHEAD = {
  '2026.7': { whole: 419, shortened: 515, fewer: 531 },
  '2026.8': { whole: 330, shortened: 443, fewer: 443 },
};

export interface Catalogue {
  readonly sections: readonly Section[];
  readonly files: readonly InputFile[];
  readonly pool?: Pool;
}

/** How many of the user's skills are listed, and the length that descriptions may have. */
interface Fit {
  readonly count: number;
  readonly longest: number;
}

const escapeXml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => ESCAPES[character as keyof typeof ESCAPES]);

export const unescapeXml = (text: string): string =>
  Object.entries(ESCAPES).reduceRight(
    (plain, [character, entity]) => plain.replaceAll(entity, character),
    text,
  );

const versionOf = remember((source: SourceText) => sha256(source.text, 16));

/** The description as listed, and the part of the file that it stands for. */
function shorten(
  { description }: Skill,
  longest: number,
  rules: Rules,
): { text: string; from: Span } {
  const { text, span } = description;
  if (text.length <= longest) return { text, from: span };
  const { end } = wholePairs(text, { start: 0, end: Math.max(0, longest - '...'.length) }, rules);
  const kept = text.slice(0, end).trimEnd();
  return { text: kept && `${kept}...`, from: { start: span.start, end: span.start + kept.length } };
}

export function entryOf(skill: Skill, longest: number, rules: Rules): Traced {
  const { text, from } = shorten(skill, longest, rules);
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

/** The largest whole number in the range that passes, given that all below it pass too. */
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

function lengthOf(skills: readonly Skill[], fit: Fit, bundled: Bundled, rules: Rules): number {
  const overhead = OVERHEAD[rules.line];
  const cutOverhead = fit.count < skills.length ? overhead.fewer : overhead.shortened;
  const isWhole = fit.count === skills.length && fit.longest === Infinity;
  const description = Math.min(fit.longest, bundled.descriptionLength);
  const bundledEntry = bundled.entryLength + (description && description + DESCRIPTION_TAGS);
  return skills
    .slice(0, fit.count)
    .reduce(
      (sum, skill) => sum + sizeOf(entryOf(skill, fit.longest, rules)) + 1,
      (isWhole ? overhead.whole : cutOverhead) +
        (OPENING + CLOSING).length -
        1 +
        bundled.count * bundledEntry,
    );
}

/** As many names as fit come first; what is left then goes to descriptions, from 2026.8. */
function chooseFit(
  { listed, maxEntries }: FoundSkills,
  bundled: Bundled,
  limit: Limit,
  rules: Rules,
): Fit {
  const fits = (fit: Fit): boolean => lengthOf(listed, fit, bundled, rules) <= limit.value;
  const most = Math.min(listed.length, Math.max(0, maxEntries - bundled.count));
  if (fits({ count: most, longest: Infinity })) return { count: most, longest: Infinity };
  const count = largest(0, most, (each) => fits({ count: each, longest: 0 })) ?? 0;
  if (rules.line === '2026.7') return { count, longest: 0 };
  const longest = largest(SHORTEST_SHORTENED, LONGEST_SHORTENED, (each) =>
    fits({ count, longest: each }),
  );
  return { count, longest: longest ?? 0 };
}

export function describeSkill(
  skill: Skill,
  longest: number | undefined,
  pool: Pool,
  rules: Rules,
): InputFile {
  const { path, title, source, description } = skill;
  const isWhole = description.text.length <= (longest ?? 0);
  const kept = longest ? [shorten(skill, longest, rules).from] : [];
  const cause = { span: description.span, reason: 'limit' as const };
  return {
    path,
    title,
    source,
    role: 'listed',
    status: longest === undefined ? 'dropped' : isWhole ? 'whole' : 'truncated',
    cutBy: isWhole ? undefined : pool,
    omissions: explainOmissions(source, kept, [cause], 'on-demand'),
  };
}

export function buildCatalogue(
  found: FoundSkills,
  limit: Limit,
  rules: Rules,
  measured?: BundledSizes,
): Catalogue {
  const { listed, unlisted } = found;
  const bundled = { ...estimateBundled(found.bundled, rules), ...measured };
  if (listed.length === 0) {
    return { sections: bundled.count > 0 ? [bundled.section] : [], files: unlisted };
  }

  const { count, longest } = chooseFit(found, bundled, limit, rules);
  const entries = listed.slice(0, count).map((skill, index): FileSection => ({
    kind: 'file',
    zone: 'stable',
    path: skill.path,
    opening: index === 0 ? OPENING : '',
    body: entryOf(skill, longest, rules),
    closing: index === count - 1 ? CLOSING : '',
    catalogue: OWN_SKILLS,
  }));
  const pool: Pool = {
    name: 'skills catalogue',
    used: Math.round(lengthOf(listed, { count: listed.length, longest: Infinity }, bundled, rules)),
    limit,
    isEstimate: bundled.count > 0 && !measured,
    spenders: entries.map(({ path, body }) => ({ path, charged: sizeOf(body) })),
  };
  // The harness's notice counts the skills left out, so their number is part of the stable text.
  const variant = [
    bundled.section.variant,
    count < listed.length && `${listed.length - count} skills left out`,
  ]
    .filter(Boolean)
    .join(', ');
  const files = listed.map((skill, index) =>
    describeSkill(skill, index < count ? longest : undefined, pool, rules),
  );
  return {
    sections: [{ ...bundled.section, variant: variant || undefined }, ...entries],
    files: [...files, ...unlisted],
    pool,
  };
}
