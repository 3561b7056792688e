// A real prompt with today's files laid in, and as it was sent.
import { formerAssembly } from '../../../analysis/captures/sections';
import type { Assembly, Section } from '../../../model/assembly';
import { catalogueOf } from '../../../model/render';
import { capturedSection, sentFile } from '../../../toolkit/captured-parts';
import { DEFAULT_STYLE } from '../../../toolkit/output-styles';
import { builtinSection } from '../../../toolkit/sections';
import { assemble, type Inputs } from '../assemble';
import {
  closingTag,
  FIRST_MESSAGE,
  layoutFor,
  REMINDER_OPENING,
  SYSTEM_MESSAGE,
} from '../builtins';
import type { LaunchContext } from '../launch';
import { BUILT_IN_STYLES, stylePart } from '../output-style';
import {
  inSentOrder,
  instructionsAsSent,
  instructionsToday,
  memoryAsSent,
  memoryToday,
} from './instructions';
import { installedSkills, listAsSent, skillsToday, subagentsToday } from './lists';
import {
  findPart,
  inRequestOrder,
  isReminder,
  KINDS,
  marksOf,
  placeOf,
  reminder,
  styleIn,
  type Kind,
  type Part,
  type Reminder,
  type SystemPart,
} from './parts';
import { systemAsSent, systemToday, withArguments } from './system-prompt';

const STYLE_REMINDER_TOKENS = 17;
const OPENING_MESSAGES = [undefined, FIRST_MESSAGE.stable.message, SYSTEM_MESSAGE.message];

/** A real prompt, beside today's plain one for the same model. */
export interface Pair {
  readonly context: LaunchContext;
  readonly inputs: Inputs;
  readonly today: Assembly;
  readonly system: readonly SystemPart[];
  readonly reminders: readonly Reminder[];
  readonly time?: number;
}

/** Whether it is sent only once the agent has read a file, and so is in no first request. */
export const isLater = ({ message }: Section): boolean =>
  !OPENING_MESSAGES.some((each) => each === message);

const systemOf = ({ sections }: Assembly): Section[] => sections.filter(({ message }) => !message);

export function pairOf(
  context: LaunchContext,
  plain: Inputs,
  parts: readonly Part[],
  time?: number,
): Pair {
  const reminders = parts.filter(isReminder);
  const skills = findPart(reminders, 'skills');
  const installed = skills && [...installedSkills(context, plain.catalogues, skills).values()];
  const inputs = {
    ...plain,
    instructions: inSentOrder(context, plain.instructions, findPart(reminders, 'instructions')),
    catalogues: { ...plain.catalogues, installed },
  };
  const today = assemble(context, inputs);
  const sent = parts.filter((part): part is SystemPart => !isReminder(part));
  return {
    context,
    inputs,
    today,
    reminders,
    time,
    system: withArguments(context, systemOf(today), sent),
  };
}

/** In the user's message, each part is a reminder of its own. */
function placed(part: Reminder, sections: readonly Section[]): Section[] {
  const place = placeOf(part);
  const [first, ...rest] = sections.map((section) => ({ ...section, ...place }));
  if (!first) return [];
  if (part.role === 'system') return [first, ...rest];
  const opening = REMINDER_OPENING + (first.opening ?? '').replace(REMINDER_OPENING, '');
  return [{ ...first, opening }, ...rest, closingTag(place)];
}

const builtinOf = (part: Reminder, text = part.text): Section[] => [
  capturedSection(placeOf(part), marksOf(part.kind).title, text),
];

/** Today's list of that kind, with its heading. Empty when the session has none. */
function listOf({ sections }: Assembly, kind: Kind): Section[] {
  const pattern =
    kind === 'skills' ? /^(?:(?:About|Bundled|Plugin) s|S)kills$/ : /^(?:Built-in s|S)ubagents$/;
  return sections.filter((section) => {
    const name = section.kind === 'builtin' ? section.title : catalogueOf(section);
    return !isLater(section) && pattern.test(name ?? '');
  });
}

/** `sent` is absent when the real prompt had no such part. */
function contentToday(pair: Pair, slot: Reminder, sent: Reminder | undefined): readonly Section[] {
  const { context, inputs, today, reminders } = pair;
  const { style } = inputs;
  const sentStyle = styleIn(reminders);
  switch (slot.kind) {
    case 'style': {
      if (sent && !style.file && sentStyle === style.name) return builtinOf(sent);
      const part = stylePart(style, placeOf(slot));
      if (!part) return [];
      return 'sections' in part ? part.sections : [part];
    }
    case 'styleReminder':
      if (style.name === DEFAULT_STYLE || (!sent && sentStyle !== undefined)) return [];
      if (sent && sentStyle === style.name) return builtinOf(sent);
      // A built-in style words its own.
      return sent && sentStyle && style.file && !BUILT_IN_STYLES.includes(sentStyle)
        ? builtinOf(
            sent,
            sent.text.replace(sentStyle, () => style.name),
          )
        : [builtinSection(placeOf(slot), marksOf(slot.kind).title, STYLE_REMINDER_TOKENS)];
    case 'skills':
    case 'subagents': {
      const listed = listOf(today, slot.kind);
      if (!sent || listed.length === 0)
        return listed.some(({ kind }) => kind === 'file') ? listed : [];
      return slot.kind === 'skills'
        ? skillsToday(listed, sent)
        : subagentsToday(context, inputs.catalogues, listed, sent);
    }
    default:
      return sent ? builtinOf(sent) : [];
  }
}

export function withTodaysFiles(pair: Pair, isWhole: boolean): Assembly {
  const { context, inputs, today, system, reminders, time } = pair;
  const role = findPart(reminders, 'environment')?.role;
  const hasSystemMessage = role
    ? role === 'system'
    : !layoutFor(context.model).leadsWithEnvironment;
  const slots = KINDS.map(
    (kind) => findPart(reminders, kind) ?? reminder(kind, '', hasSystemMessage),
  );
  const around = inRequestOrder(slots).flatMap((slot) => {
    const sent = findPart(reminders, slot.kind);
    if (slot.kind === 'instructions') return instructionsToday(context, inputs.instructions, sent);
    if (slot.kind === 'memory') return memoryToday(context, inputs.memory, sent, time);
    return placed(slot, contentToday(pair, slot, sent));
  });
  const sections = [
    ...systemToday(systemOf(today), system, isWhole),
    ...around,
    ...today.sections.filter(isLater),
  ];
  const caveats = sections.some(({ kind }) => kind === 'builtin')
    ? today.caveats
    : ['What hooks add to a conversation is not shown.'];
  return { ...today, sections, caveats };
}

function styleAsSent({ context, inputs, reminders }: Pair, part: Reminder): Section[] {
  const { host, projectFolder } = context;
  const name = styleIn(reminders) ?? '';
  const { file, unsent } = inputs.style;
  const isTodays = file && inputs.style.name === name;
  if (!isTodays && BUILT_IN_STYLES.includes(name)) return builtinOf(part);
  const path = isTodays
    ? file.path
    : (unsent.find((each) => host.path.parse(each.path).name === name)?.path ??
      host.path.join(projectFolder, 'output-styles', `${name}.md`));
  const opening = part.text.slice(0, part.text.indexOf('\n') + 1);
  return [sentFile(placeOf(part), path, part.text.slice(opening.length), { opening })];
}

export function asCaptured(pair: Pair): Assembly {
  const { context, inputs, today, system, reminders } = pair;
  const around = inRequestOrder(reminders).flatMap((part) => {
    switch (part.kind) {
      case 'instructions':
        return instructionsAsSent(context, inputs.instructions, part);
      case 'memory':
        return memoryAsSent(part);
      case 'style':
        return placed(part, styleAsSent(pair, part));
      case 'skills':
      case 'subagents':
        return placed(part, listAsSent(context, inputs.catalogues, today, part));
      default:
        return placed(part, builtinOf(part));
    }
  });
  const sections = [...systemAsSent(context, systemOf(today), system), ...around];
  return formerAssembly(today, { sections });
}
