import type { Layout } from './builtins';
import type { Context } from './context';
import type { Instructions } from './load';

export function caveatsFor(
  { invocation, settings }: Context,
  { atStart }: Instructions,
  layout: Layout,
  model: string,
): string[] {
  const rules = atStart.filter(({ top, importer }) => top.kind === 'rule' && !importer);
  const folders = new Set(rules.map(({ top }) => `${top.scope} ${top.base}`));
  return [
    'Headless sessions with an API key were checked. Interactive ones, plugins, hooks, skills and MCP servers add text that is not shown.',
    rules.length > folders.size &&
      Object.keys(invocation.listing).length === 0 &&
      'Rules are shown by name. Claude Code sends them as the file system lists them, which the option listing can state.',
    !model.startsWith(layout.model) &&
      `Built-in text, and where the environment goes, are shown as for ${layout.model}; ${model} was not checked.`,
    settings.managedText && 'What heads the managed claudeMd text is not known.',
  ].filter((caveat) => typeof caveat === 'string');
}
