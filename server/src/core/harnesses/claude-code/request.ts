import { gitRootOf } from '../../files/paths';
import { readText } from '../../files/read-text';
import { invalidConfig, type Finding } from '../../finding';
import type { Given, TextOrFile } from '../../given';
import type { Section } from '../../model';
import { fromSource } from '../../text/traced';
import type { AutoMemory } from './auto-memory';
import { laterBlocks, startBlock } from './blocks';
import { builtin, FIRST_MESSAGE, SYSTEM_MESSAGE, type Layout } from './builtins';
import type { Context } from './context';
import type { Sent } from './input-files';
import type { Instructions } from './load';
import type { OutputStyle } from './output-style';

/** The part of the built-in prompt that explains auto-memory and names its folder. */
const MEMORY_GUIDE_TOKENS = 500;
const BARE_PROMPT_TOKENS = 15;

interface Parts {
  readonly layout: Layout;
  readonly instructions: Instructions;
  readonly memory: AutoMemory;
  readonly style: OutputStyle;
}

/** Everything that is sent before the user's first words and just after them, in that order. */
export function layOutRequest(
  context: Context,
  { layout, instructions, memory, style }: Parts,
): { sections: (Section | Sent)[]; findings: Finding[] } {
  const { host, invocation } = context;
  const { replacement, appended, isBare, cwd } = invocation;
  const findings: Finding[] = [];

  function supplied(title: string, { value, origin }: Given<TextOrFile>): (Section | Sent)[] {
    const place = { zone: 'stable', opening: '', closing: '' } as const;
    if ('text' in value)
      return value.text ? [{ kind: 'text', title, ...place, text: value.text, origin }] : [];
    const { path } = value;
    const source = readText(host, path) ?? { error: 'it does not exist' };
    if ('error' in source) {
      findings.push(invalidConfig(origin, `${path} cannot be read: ${source.error}.`));
      return [];
    }
    const body = fromSource(source.text, { start: 0, end: source.text.length });
    return [
      { kind: 'file', path, source, ...place, body, causes: [], notes: [title.toLowerCase()] },
    ];
  }

  const hasGuide = memory.isOn && !replacement;
  const isGuideMoved = hasGuide && invocation.movesMemorySection;
  const promptTokens = layout.prompt - (hasGuide && !isGuideMoved ? 0 : MEMORY_GUIDE_TOKENS);
  const preset = builtin('stable', 'System prompt', isBare ? BARE_PROMPT_TOKENS : promptTokens);

  const first = { message: FIRST_MESSAGE };
  const [zone, message] = layout.leadsWithEnvironment
    ? (['stable', FIRST_MESSAGE] as const)
    : (['volatile', SYSTEM_MESSAGE] as const);
  const environment = [
    builtin(zone, 'Environment', 230, { message, note: 'varies with the folder and the machine' }),
    ...style.sectionsIn(zone, message),
    builtin(zone, 'Agents and skills', isBare ? undefined : 1950, { message }),
  ];
  const date = builtin('volatile', 'Date', 10, { message, note: 'varies with the day' });
  const attribution = builtin('volatile', 'Commit attribution', 134, first);
  const gitStatus = builtin('volatile', 'Git status', 120, {
    ...first,
    note: 'varies with the branch, changed files and commits',
  });
  const hasGitStatus = !replacement && !isBare && gitRootOf(host, cwd) !== undefined;

  const sections = [
    builtin('stable', 'Version', 27),
    builtin('stable', 'Identity', 15),
    ...(replacement ? supplied('System prompt', replacement) : [preset]),
    ...(appended ? supplied('Appended system prompt', appended) : []),
    ...(layout.leadsWithEnvironment ? environment : []),
    ...startBlock(context, instructions),
    ...memory.sections,
    ...(hasGitStatus ? [gitStatus] : []),
    ...(isGuideMoved ? [builtin('volatile', 'Memory guide', MEMORY_GUIDE_TOKENS, first)] : []),
    ...(layout.leadsWithEnvironment ? [date, attribution] : [attribution, ...environment, date]),
    ...laterBlocks(context, instructions),
  ];
  return { sections, findings };
}
