import { sum } from '../../base/sum';
import { sizeOf } from '../../base/text/traced';
import type { Exclusion, Limit } from '../../model/assembly';
import { byDesign, notLoaded } from '../../model/input-file';
import {
  CLOSING,
  entryOf,
  listSkills,
  OPENING,
  type SkillCatalogue,
} from '../openclaw/skills/catalogue';
import type { FoundSkills } from '../openclaw/skills/discover';
import { BASE_RULES } from './fork-base';
import { sectionNamed, type Settings } from './settings';

/** Why no entry can be shown for a skill; `undefined` in the one mode whose format is known. */
function whyNoEntry(settings: Settings): Exclusion | undefined {
  const { mode, setBy } = sectionNamed(settings, 'skills');
  if (mode === 'off') return byDesign(`${setBy} is "off"`);
  if (mode === 'default' && !settings.hasProgressiveSkills) return undefined;
  const entry =
    mode === 'names'
      ? 'The prompt has only its name, as the skills mode is "names"'
      : `How much of its description the prompt has is not documented for ${mode === 'default' ? 'progressive' : mode} skills`;
  return { reason: `the agent reads it on demand. ${entry}`, isFault: false, isDeferred: true };
}

/** The fork base lists whole entries for as long as they fit, and never shortens one. */
function listInFull({ listed, maxEntries }: FoundSkills, limit: Limit): SkillCatalogue {
  const tags = (OPENING + CLOSING).length - 1;
  const sizes = listed.map((skill) => sizeOf(entryOf(skill, Infinity, BASE_RULES)) + 1);
  let left = limit.value - tags;
  const count = sizes.slice(0, maxEntries).filter((size) => (left -= size) >= 0).length;

  // The skills that come with the harness count too, and are not known.
  const usage = { used: tags + sum(sizes), limit, isEstimate: true };
  return listSkills(listed, { count, maxLength: Infinity }, usage, 'unknown', BASE_RULES);
}

export function buildCatalogue(found: FoundSkills, settings: Settings): SkillCatalogue {
  const { listed, unlisted } = found;
  if (listed.length === 0) return { sections: [], files: unlisted };
  const exclusion = whyNoEntry(settings);
  const catalogue = exclusion
    ? {
        sections: [],
        files: listed.map((skill) => notLoaded({ ...skill, role: 'listed' }, exclusion)),
      }
    : listInFull(found, settings.skillsLimit);
  return { ...catalogue, files: [...catalogue.files, ...unlisted] };
}
