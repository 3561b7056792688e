import * as v from 'valibot';
import { OPTIONS as OPENCLAW_OPTIONS } from '../openclaw/options';
import { PRESETS } from './sections';

export const OPTIONS = {
  config: OPENCLAW_OPTIONS.config,
  preset: {
    schema: v.picklist(PRESETS, `one of: ${PRESETS.join(', ')}`),
    description: "A preset to try instead of the config's.",
    input: 'text' as const,
    suggestions: PRESETS,
  },
  bootstrapMaxChars: OPENCLAW_OPTIONS.bootstrapMaxChars,
  bootstrapTotalMaxChars: OPENCLAW_OPTIONS.bootstrapTotalMaxChars,
};
