import { readText } from '../../files/read-text';
import { invalidConfig, type Finding } from '../../finding';
import type { Given } from '../../given';
import type { Host } from '../../host';
import type { BuiltinSection, Location, TextSection } from '../../model';
import { linesOf } from '../../text/lines';
import type { Invocation } from './invocation';
import { loadVerbatim, type Loaded } from './load';

/** The preset, or what replaces it. */
export interface BasePrompt {
  /** Absent when the file that should hold it cannot be read. */
  readonly part?: BuiltinSection | TextSection | Loaded;
  readonly findings: readonly Finding[];
}

const PRESET_SECTION: BuiltinSection = {
  kind: 'builtin',
  zone: 'unknown',
  title: 'qodercli preset',
};

export const textSection = (title: string, { value, origin }: Given<string>): TextSection => ({
  kind: 'text',
  zone: 'unknown',
  title,
  opening: '',
  text: value,
  closing: '',
  origin,
});

const presetReplaced = (place: Location): Finding => ({
  code: 'preset-replaced',
  severity: 'warning',
  ...place,
  message:
    "This system prompt replaces Qoder's preset, and the preset's guardrails go with it, such as verifying changes and staying in the working folder. To add house rules, append to the preset instead; otherwise set explicit permissions.",
});

export function basePromptOf(host: Host, { replacement }: Invocation): BasePrompt {
  if (!replacement) return { part: PRESET_SECTION, findings: [] };
  const { value, origin } = replacement;
  if ('text' in value) {
    const part = textSection('System prompt', { value: value.text, origin });
    return { part, findings: [presetReplaced(origin)] };
  }
  const { path } = value;
  const source = readText(host, path) ?? { error: 'it does not exist' };
  if ('error' in source) {
    const message = `The system prompt ${path} cannot be read: ${source.error}.`;
    return { findings: [invalidConfig(origin, message)] };
  }
  return {
    part: loadVerbatim(path, source, ['system prompt', 'replaces the preset']),
    findings: [presetReplaced({ path, span: linesOf(source).content(0) })],
  };
}
