import { readText } from '../../base/files/read-text';
import { linesOf } from '../../base/text/lines';
import type { Location } from '../../base/text/spans';
import type { Section } from '../../model/assembly';
import { invalidConfig, type Finding } from '../../model/finding';
import type { PromptFragment } from '../../toolkit/input-files';
import { builtinSection, textSection } from '../../toolkit/sections';
import type { LaunchContext } from './launch';
import { verbatimPart } from './load';

const presetReplaced = (place: Location): Finding => ({
  code: 'preset-replaced',
  severity: 'warning',
  ...place,
  message:
    "This system prompt replaces Qoder's preset, and the preset's guardrails go with it, such as verifying changes and staying in the working folder. To add house rules, append to the preset instead; otherwise set explicit permissions.",
});

/** The preset, or what replaces it. Nothing when that is a file that cannot be read. */
export function basePromptOf({
  host,
  replacement,
  findings,
}: LaunchContext): PromptFragment | Section | undefined {
  if (!replacement) return builtinSection('unknown', 'qodercli preset');
  const { value, origin } = replacement;
  if ('text' in value) {
    findings.push(presetReplaced(origin));
    return textSection('unknown', 'System prompt', value.text, { origin });
  }
  const { path } = value;
  const source = readText(host, path) ?? { error: 'it does not exist' };
  if ('error' in source) {
    const message = `The system prompt ${path} cannot be read: ${source.error}.`;
    return void findings.push(invalidConfig(origin, message));
  }
  findings.push(presetReplaced({ path, span: linesOf(source).content(0) }));
  return verbatimPart({ path, source, notes: ['system prompt', 'replaces the preset'] });
}
