import type { BuiltinSection } from '../../../model/assembly';
import { builtinSection } from '../../../toolkit/sections';
import type { ReleaseRules } from '../releases';
import type { BundledChoice } from './discover';

/** The skills that come with the harness depend on the machine; these are a stock Linux install's. */
const STOCK = {
  '2026.7': { count: 16, entryLength: 185, descriptionLength: 103, tokens: 1675, entryTokens: 93 },
  '2026.8': { count: 22, entryLength: 139, descriptionLength: 113, tokens: 1758, entryTokens: 74 },
};
/** `skills.allowBundled` does not apply to these. */
const FROM_PLUGINS = 2;

export interface Bundled {
  readonly count: number;
  /** Of an average entry with no description. */
  readonly entryLength: number;
  readonly descriptionLength: number;
  /** The built-in section that introduces the catalogue and holds these entries. */
  readonly section: BuiltinSection;
}

export type BundledSizes = Omit<Bundled, 'section'>;

/** From their entries in a captured prompt. */
export function measureBundled(entries: readonly string[]): BundledSizes {
  const all = entries.map((entry) => `${entry}\n`).join('');
  const bare = all.replace(/\n *<description>[^<]*<\/description>/g, '');
  const descriptions = all.match(/(?<=<description>)[^<]*/g)?.join('') ?? '';
  const count = entries.length;
  const average = ({ length }: string): number => (count > 0 ? length / count : 0);
  return { count, entryLength: average(bare), descriptionLength: average(descriptions) };
}

export function estimateBundled(
  { only, allowed, disabled }: BundledChoice,
  rules: ReleaseRules,
): Bundled {
  const stock = STOCK[rules.line];
  const count = Math.min(
    only?.length ?? Infinity,
    allowed ? allowed.length + FROM_PLUGINS : Infinity,
    Math.max(FROM_PLUGINS, stock.count - disabled.length),
  );
  const variant = [
    only && `skills limited to ${only.join(' ') || 'your own'}`,
    allowed && `bundled skills limited to ${allowed.join(' ')}`,
    disabled.length > 0 && `without ${disabled.join(' ')}`,
  ].filter(Boolean);
  const tokens = stock.tokens - (stock.count - count) * stock.entryTokens;
  const section = builtinSection('stable', 'Skills', tokens, {
    variant: variant.join(', ') || undefined,
  });
  return { section, ...stock, count };
}
