// Tells the parts of Codex's prompt from each other, and from the conversation.
import type { RequestPart } from '../../../model/capture';
import { CLOSING, OPENING } from '../wrapper';

/**
 * A `logged-base` is the model's text before Codex fits it to the tools. A `custom-base` is known
 * to be the user's, and so is `developer`. The rest of Codex's own text is `builtin`.
 */
export type PartKind =
  | 'base'
  | 'logged-base'
  | 'custom-base'
  | 'developer'
  | 'skills'
  | 'instructions'
  | 'environment'
  | 'builtin';

export interface Part extends RequestPart {
  readonly kind: PartKind;
}

/** `label` is Codex's own name for it, which only a rollout has. */
export interface LabelledPart extends RequestPart {
  readonly label?: string;
}

export const SKILLS_TAG = 'skills_instructions';
export const ENVIRONMENT_TAG = 'environment_context';

/** By the tag around each part. */
export const TITLES: ReadonlyMap<string, string> = new Map([
  [SKILLS_TAG, 'About skills'],
  ['permissions instructions', 'Permissions'],
  ['collaboration_mode', 'Collaboration mode'],
  ['apps_instructions', 'Apps'],
  ['plugins_instructions', 'Plugins'],
  ['tools', 'Deferred tools'],
  ['multi_agent_role', 'Multi-agent role'],
  ['multi_agent_mode', 'Multi-agent mode'],
  [ENVIRONMENT_TAG, 'Environment context'],
]);

/** The tag that goes round the whole text. */
export function tagOf(text: string): string | undefined {
  const tag = /^<([\w ]+)>/.exec(text)?.[1];
  return text.trimEnd().endsWith(`</${tag}>`) ? tag : undefined;
}

export function kindOf({ role, text }: RequestPart): PartKind {
  if (role !== 'user') return tagOf(text) === SKILLS_TAG ? 'skills' : 'builtin';
  if (OPENING.exec(text)?.index === 0 && text.endsWith(CLOSING)) return 'instructions';
  return tagOf(text) === ENVIRONMENT_TAG ? 'environment' : 'builtin';
}

const isMarked = (part: RequestPart): boolean =>
  part.role === 'user' ? kindOf(part) !== 'builtin' : TITLES.has(tagOf(part.text) ?? '');

/** The user-role parts that Codex wrote. They end with the environment, or else with the user's words. */
function contextIn(parts: readonly LabelledPart[]): LabelledPart[] {
  const ofUser = parts.filter(({ role }) => role === 'user');
  const context: LabelledPart[] = [];
  for (const number of new Set(ofUser.map(({ message }) => message))) {
    const message = ofUser.filter((part) => part.message === number);
    const last = message.findLastIndex(isMarked);
    const isRepeat = message.some((part) => context.map(kindOf).includes(kindOf(part)));
    if (last === -1 || isRepeat) break;
    const own = message.slice(0, last + 1);
    if (!own.every((part) => part.label ?? (isMarked(part) || tagOf(part.text)))) break;
    context.push(...own);
    if (own.some((part) => kindOf(part) === 'environment')) break;
  }
  return context;
}

/** `developer_instructions` comes first and has no marker, though its text may look like one. */
function isDevelopers(part: LabelledPart, [first, ...later]: readonly LabelledPart[]): boolean {
  if (part.label !== undefined) return part.label === 'generic.developer_instructions';
  if (part !== first || part.role === 'user') return false;
  return !isMarked(part) || later.some(({ text }) => tagOf(text) === tagOf(part.text));
}

/** Of what follows the base prompt, the parts that are prompt. A hook's output comes after them all. */
export function promptParts(parts: readonly LabelledPart[]): Part[] {
  const firstOfUser = parts.findIndex(({ role }) => role === 'user');
  const leading = parts.slice(0, firstOfUser === -1 ? undefined : firstOfUser);
  const context = contextIn(parts);
  const end = context.length > 0 ? leading.length : leading.findLastIndex(isMarked) + 1;
  return [...leading.slice(0, end), ...context].map((part, _, all) => ({
    role: part.role,
    message: part.message,
    text: part.text,
    kind: isDevelopers(part, all) ? 'developer' : kindOf(part),
  }));
}

/** The working folder, as the prompt names it. */
export function folderIn(parts: readonly Part[]): string | undefined {
  const textOf = (wanted: PartKind): string =>
    parts.find(({ kind }) => kind === wanted)?.text ?? '';
  const opening = OPENING.exec(textOf('instructions'));
  // One with an entity is not the path as it is spelt.
  return opening?.[1] ?? /<cwd>([^&<]+)<\/cwd>/.exec(textOf('environment'))?.[1];
}
