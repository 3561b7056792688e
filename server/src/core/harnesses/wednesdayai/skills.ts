import { notLoaded } from '../../input-file';
import type { Exclusion, FileSection, InputFile, Limit, Pool } from '../../model';
import { sizeOf } from '../../text/traced';
import { sum } from '../../tokens';
import { CLOSING, describeSkill, entryOf, OPENING } from '../openclaw/skills/catalogue';
import type { FoundSkills } from '../openclaw/skills/discover';
import { BASE_RULES } from './fork-base';
import { sectionNamed, type Settings } from './settings';

export interface Catalogue {
  readonly entries: readonly FileSection[];
  readonly files: readonly InputFile[];
  readonly pool?: Pool;
}

/** Why no entry can be shown for a skill; `undefined` in the one mode whose format is known. */
function whyNoEntry(settings: Settings): Exclusion | undefined {
  const { mode, setBy } = sectionNamed(settings, 'skills');
  if (mode === 'off') return { reason: `${setBy} is "off"`, isFault: false };
  if (mode === 'default' && !settings.hasProgressiveSkills) return undefined;
  const entry =
    mode === 'names'
      ? 'The prompt has only its name, as the skills mode is "names"'
      : `How much of its description the prompt has is not documented for ${mode === 'default' ? 'progressive' : mode} skills`;
  return { reason: `the agent reads it on demand. ${entry}`, isFault: false, isDeferred: true };
}

/** The fork base lists whole entries for as long as they fit, and never shortens one. */
function listInFull({ listed, maxEntries }: FoundSkills, limit: Limit): Catalogue {
  const all = listed.map((skill) => ({
    path: skill.path,
    body: entryOf(skill, Infinity, BASE_RULES),
  }));
  const tags = (OPENING + CLOSING).length - 1;
  const sizes = all.map(({ body }) => sizeOf(body) + 1);
  let left = limit.value - tags;
  const count = sizes.slice(0, maxEntries).filter((size) => (left -= size) >= 0).length;

  const entries = all.slice(0, count).map((entry, index): FileSection => ({
    kind: 'file',
    zone: 'unknown',
    ...entry,
    opening: index === 0 ? OPENING : '',
    closing: index === count - 1 ? CLOSING : '',
    catalogue: 'Your skills',
  }));
  const pool: Pool = {
    name: 'skills catalogue',
    used: tags + sum(sizes),
    limit,
    // The skills that come with the harness count too, and are not known.
    isEstimate: true,
    spenders: entries.map(({ path, body }) => ({ path, charged: sizeOf(body) })),
  };
  const files = listed.map((skill, index) =>
    describeSkill(skill, index < count ? Infinity : undefined, pool, BASE_RULES),
  );
  return { entries, files, pool };
}

export function buildCatalogue(found: FoundSkills, settings: Settings): Catalogue {
  const { listed, unlisted } = found;
  if (listed.length === 0) return { entries: [], files: unlisted };
  const exclusion = whyNoEntry(settings);
  const catalogue = exclusion
    ? {
        entries: [],
        files: listed.map((skill) => notLoaded({ ...skill, role: 'listed' }, exclusion)),
      }
    : listInFull(found, settings.skillsLimit);
  return { ...catalogue, files: [...catalogue.files, ...unlisted] };
}
