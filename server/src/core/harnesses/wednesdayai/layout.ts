import type { BuiltinSection, Section } from '../../model/assembly';
import { builtinSection } from '../../toolkit/sections';
import type { ContextFile } from './context-files';
import { hasCustomText } from './sections';
import type { SectionSetting, Settings } from './settings';

const CUSTOM_TEXT = 'custom text, not previewable';

/** What the user's files add to the prompt. */
export interface Contents {
  readonly skills: readonly Section[];
  readonly files: readonly Section[];
}

function builtin(section: SectionSetting, isProgressive = false): BuiltinSection {
  const { name, mode, setBy, tokens, proviso } = section;
  const isCustom = hasCustomText(mode);
  const facts = [
    `mode ${mode}${setBy ? `, from ${setBy}` : ''}`,
    isProgressive && 'progressive',
    isCustom && CUSTOM_TEXT,
    proviso,
  ];
  const estimate = mode === 'default' && !isProgressive ? tokens : undefined;
  return builtinSection('unknown', name, estimate, {
    variant: isCustom ? `${name} has ${CUSTOM_TEXT}` : undefined,
    note: facts.filter(Boolean).join(' · '),
  });
}

/** It holds none of the user's text, and its format is unknown, so it is a placeholder. */
export const manifestEntry = ({ title }: ContextFile): BuiltinSection =>
  builtinSection('unknown', `${title} (listed only)`, undefined, {
    note: 'mode manifest · its path and size, and none of its text',
  });

/** Lays the user's sections among those built-in ones that are not off. */
export function layOut(settings: Settings, { skills, files }: Contents): Section[] {
  return settings.sections.flatMap((section): Section[] => {
    if (section.mode === 'off') return [];
    if (section.name === 'skills')
      return [builtin(section, settings.hasProgressiveSkills), ...skills];
    if (section.name !== 'projectContext' || files.length === 0) return [builtin(section)];
    return [{ ...builtin(section), opening: '# Project Context\n' }, ...files];
  });
}
