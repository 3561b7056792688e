import type { ResolvedPrompt } from '../../../contract/harness';
import type { Finding } from '../../../model/finding';
import type { Excerpt, Fix } from '../../../model/fix';
import { sentSpans } from '../../../model/queries';
import type { InlineText } from '../launch-text';
import type { Settings } from '../settings';
import { unsetLoaderFixes } from '../unset-loader';
import { proceduresToSkills } from './procedures';
import { isWorthASkill, turnIntoSkill } from './to-skill';
import { moveFromFile, suffixFixes } from './to-suffix';

export function refactorings(prompt: ResolvedPrompt, settings: Settings, excerpt: Excerpt): Fix[] {
  if (sentSpans(prompt.assembly, excerpt.file.path, 'stable').length === 0) return [];
  return [
    // With a suffix file, the shared move is offered already.
    ...(settings.suffix?.kind === 'inline' ? moveFromFile(prompt, settings, excerpt) : []),
    ...(isWorthASkill(excerpt) ? [turnIntoSkill(prompt, settings, excerpt)] : []),
  ];
}

export const quickFixes = (
  prompt: ResolvedPrompt,
  settings: Settings,
  stableTexts: readonly InlineText[],
  finding: Finding,
): Fix[] =>
  finding.code === 'preset-replaced'
    ? proceduresToSkills(prompt, settings)
    : [
        ...unsetLoaderFixes(prompt, finding),
        ...suffixFixes(prompt, settings, stableTexts, finding),
      ];
