// A list of skills, as the request has it.
import { sum } from '../../../base/sum';
import { generated } from '../../../base/text/traced';
import { capitalise, countOf } from '../../../base/text/wording';
import type { Pool, Section } from '../../../model/assembly';
import { capturedSection } from '../../../toolkit/captured-parts';
import { joinParts, type PromptFragment } from '../../../toolkit/input-files';
import { builtinSection, type Placement } from '../../../toolkit/sections';
import { catalogueEntry } from '../../../toolkit/skills-list';
import { tokensIn } from '../builtins';
import type { LaunchContext } from '../launch';
import { cutToNames, limitFor, widthOfList } from './budget';
import type { Bundled } from './bundled';
import { descriptionOf, type Offer } from './entry';
import { fieldsOf } from './fields';
import type { Found } from './search';
import { displayWidth } from './width';

const HEADING_TOKENS = 13;

export interface SkillList extends PromptFragment {
  /** Absent when none of the user's entries draws on it. */
  readonly pool?: Pool;
}

/** "Project skill", "pantry's command". */
export const kindNote = ({ kind, scope, place }: Found): string =>
  place.plugin === undefined ? `${capitalise(scope ?? '')} ${kind}` : `${place.plugin}'s ${kind}`;

export const installedEntry = (
  place: Placement,
  { name, isPlugins }: Bundled,
  line: string,
): Section =>
  capturedSection(place, name, line, { catalogue: isPlugins ? 'Plugin skills' : 'Bundled skills' });

export function listSkills(
  context: LaunchContext,
  place: Placement,
  offers: readonly Offer[],
  bundled: readonly Bundled[] = [],
): SkillList {
  const { overrides, maxDescription } = context.settings.skills;
  const own = offers.map((offer) => {
    const { name, alias } = offer;
    const isNameOnly = offer.place.plugin === undefined && overrides.get(name) === 'name-only';
    const description = isNameOnly ? undefined : descriptionOf(offer, maxDescription.value);
    const lead = `- ${name}${alias === undefined ? '' : ` (${alias})`}: `;
    const leastWidth = displayWidth(`- ${name}`);
    const width = description ? displayWidth(lead) + description.width : leastWidth;
    return { name, width, leastWidth, offer, lead, description };
  });
  const theirs = bundled.map((each) => ({
    ...each,
    leastWidth: each.isProtected ? each.width : `- ${each.name}`.length,
  }));
  const isReal = bundled.some(({ name, line }) => line !== undefined && line !== `- ${name}`);
  const [all, limit] = [[...own, ...theirs], limitFor(context)];
  const cut = cutToNames(context, all, limit.value);
  const charged = (entry: (typeof all)[number]): number =>
    cut.has(entry) ? entry.leastWidth : entry.width;
  const pool: Pool = {
    name: 'skill list',
    used: widthOfList(all.map(({ width }) => width)),
    limit,
    isEstimate: bundled.some(({ line }) => !isReal || line === undefined),
    spenders: own.map((entry) => ({ path: entry.offer.path, charged: charged(entry) })),
  };

  const entries = own.map((entry, index) => {
    const { name, offer, lead, description } = entry;
    const details = { joiner: index > 0 ? '\n' : undefined, notes: [kindNote(offer)] };
    const bare = generated(`- ${name}`);
    if (!description) {
      details.notes.push('name-only in skillOverrides');
      return catalogueEntry(place, offer, bare, details);
    }
    const { body, length, lost, spans } = description;
    if (cut.has(entry)) {
      const cutBy = spans.length > 0 ? pool : undefined;
      return catalogueEntry(place, offer, bare, { ...details, lost: spans, cutBy });
    }
    if (!fieldsOf(offer.source).isDescribed) details.notes.push('described by its first line');
    const budget = lost.length > 0 ? { used: length, limit: maxDescription } : undefined;
    return catalogueEntry(place, offer, [...generated(lead), ...body], {
      ...details,
      lost,
      budget,
    });
  });
  const estimate = (some: typeof theirs): Section =>
    builtinSection(place, 'Bundled skills', tokensIn(sum(some.map(charged))), {
      note: `an estimate, for ${countOf(some.length, 'skills')}`,
    });
  const real = (entry: (typeof theirs)[number]): Section => {
    const line = cut.has(entry) ? `- ${entry.name}` : entry.line;
    return line === undefined ? estimate([entry]) : installedEntry(place, entry, line);
  };
  const installed = isReal || theirs.length === 0 ? theirs.map(real) : [estimate(theirs)];
  const list = joinParts([
    builtinSection(place, 'About skills', HEADING_TOKENS),
    ...entries,
    ...installed.map((each, index) => ({
      ...each,
      joiner: entries.length + index > 0 ? '\n' : undefined,
    })),
  ]);
  return { ...list, pool: own.length > 0 ? pool : undefined };
}
