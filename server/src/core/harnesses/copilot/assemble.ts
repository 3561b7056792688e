import { lookUp } from '../../analysis/models';
import { isWithin } from '../../base/files/paths';
import { fromSource, textOf } from '../../base/text/traced';
import type { Assembly } from '../../model/assembly';
import { byDesign } from '../../model/input-file';
import { filePart, joinParts, mergeFileUses } from '../../toolkit/input-files';
import type { FileUse, PromptFragment } from '../../toolkit/input-files';
import { linkTarget } from '../../toolkit/markdown-links';
import { builtinSection, textSection, trimmed, type Placement } from '../../toolkit/sections';
import { ruleIndex, skillIndex, subagentIndex } from './catalogues';
import type { LaunchContext } from './launch';
import { withLinked } from './links';
import { findMainFiles, findNestedFiles, useOf } from './main-files';
import type { Rule } from './rules';
import { TEXTS_KEY } from './settings';
import { unreadFiles } from './unread-files';

/** From the characters in the extension's test snapshots, at 4.5 to a token. */
const SYSTEM_TOKENS = [
  [/sonnet-4-5/, 3300],
  [/opus-4-6/, 4100],
  [/gpt-5-1/, 5700],
  [/^/, 2600],
] as const;
const IN_USER_MESSAGE = { zone: 'volatile', message: 'user message' } as const;

const ALWAYS = [
  'The files, their order and the index were observed in VS Code. The tags and line ends around the files, and the built-in sizes, were only read in the source of the Copilot extension, so this is not exact to the byte.',
  "Not shown: rules, skills and subagents from extensions and plugins, your organization's instructions, and a custom agent that you select.",
];

/** Gives each file its part. One is dropped if it is empty, or if an earlier one has its path or text. */
function attacher({ host, folders, shown }: LaunchContext, place: Placement) {
  const pathsByText = new Map<string, string>();
  return (use: FileUse): PromptFragment => {
    const { path, source, exclusion } = use;
    if (exclusion || !source) return { sections: [], uses: [use] };
    const body = trimmed(fromSource(source.text, { start: 0, end: source.text.length }));
    const text = textOf(body);
    const earlier = pathsByText.get(text);
    if (!text || earlier) {
      const reason = earlier ? `${shown(earlier)} has the same text, and is sent` : 'it is empty';
      return { sections: [], uses: [{ ...use, exclusion: byDesign(reason) }] };
    }
    pathsByText.set(text, path);
    const root = folders.length > 1 && folders.find((each) => isWithin(host, each, path));
    const inRoot = root ? ` workspaceFolder=${JSON.stringify(host.path.basename(root))}` : '';
    const opening = `<attachment filePath=${JSON.stringify(path)}${inRoot}>\n`;
    return filePart(place, use, body, { opening, closing: '\n</attachment>' });
  };
}

function blockOf(context: LaunchContext, place: Placement, rules: readonly Rule[]): PromptFragment {
  const { host, folders, settings } = context;
  const attach = attacher(context, place);
  const { own, shared } = findMainFiles(context);
  const matching = rules.flatMap(({ path, source, scope, isAttached, trigger }) =>
    isAttached ? { path, source, scope, notes: [trigger] } : [],
  );
  const files = joinParts(
    [...withLinked(context, matching), ...withLinked(context, own), ...shared].map(attach),
  );
  const sent = new Set(files.uses.flatMap(({ path, exclusion }) => (exclusion ? [] : path)));
  const origin = settings.texts?.origin;
  const fromSettings = (settings.texts?.value ?? []).flatMap(({ text, file }) => [
    ...folders
      .flatMap((root) => (file && linkTarget(host, host.path.join(root, '.vscode'), file)) || [])
      .map((path) => attach({ ...useOf(context, path), notes: [`named in ${TEXTS_KEY}`] })),
    ...(text?.trim()
      ? [textSection(place, 'Instructions in settings', text.trim(), { origin })]
      : []),
  ]);
  return joinParts([
    files,
    ruleIndex(context, place, rules, findNestedFiles(context), sent),
    skillIndex(context, place),
    subagentIndex(context, place),
    ...fromSettings,
  ]);
}

export function assemble(
  context: LaunchContext,
  rules: readonly Rule[],
  unreadRules: readonly FileUse[],
): Assembly {
  const { host, folders, options, settings, whyOff } = context;
  const isInSystem = !whyOff('github.copilot.chat.customInstructionsInSystemMessage');
  const place = isInSystem ? 'stable' : IN_USER_MESSAGE;
  const inner = blockOf(context, place, rules);
  const hasAny = inner.sections.length > 0;
  const tag = (text: string) =>
    hasAny && textSection(place, 'instructions', text, { isMarker: true });
  const block = joinParts([
    hasAny && !isInSystem && builtinSection(place, 'About instructions', 30),
    hasAny && folders.length > 1 && builtinSection(place, 'About several folders', 35),
    tag('<instructions>'),
    inner,
    tag('</instructions>\n'),
  ]);
  const known = [...inner.uses, ...unreadRules];
  const prompt = joinParts([
    builtinSection('stable', 'System prompt', lookUp(SYSTEM_TOKENS, options.model)),
    isInSystem && block,
    builtinSection('volatile', 'Template variables', 70),
    !isInSystem && block,
    builtinSection(IN_USER_MESSAGE, 'Workspace, date and editor state'),
    !!options.prompt && textSection(IN_USER_MESSAGE, 'Your prompt', options.prompt),
    { sections: [], uses: [...unreadRules, ...unreadFiles(context, known)] },
  ]);
  return {
    sections: prompt.sections,
    separator: '\n',
    files: mergeFileUses(prompt, { titleOf: context.shown }),
    pools: [],
    caveats: [
      ...ALWAYS,
      !options.model && 'No model is set, so the system prompt has the size of the smallest.',
      host.untrustedRoot &&
        'This workspace is not trusted, so its .vscode/settings.json is not used.',
      folders.length > 1 &&
        !settings.isLive &&
        "With several folders, the workspace's settings are in its .code-workspace file, which is not read. Give them in the option settings.",
    ].filter((caveat) => typeof caveat === 'string'),
  };
}
