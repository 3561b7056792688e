import { isBlank } from '../../../base/text/lines';
import { listOf } from '../../../base/text/wording';
import type { BuiltinSection, Exclusion, Variable } from '../../../model/assembly';
import type { FileUse, PromptFragment } from '../../../toolkit/input-files';
import { builtinSection, fileSection } from '../../../toolkit/sections';
import type { LaunchState } from '../launch';
import { BUILT_IN_FILES, DELEGATION_TOKENS } from '../stock/built-ins';
import { LEVELS, type Candidate, type PromptFile, type Resolution } from './resolve';
import { fill, templateOf } from './template';
import { toolVariable, type SessionMode } from './variables';

export interface SlotContext {
  readonly state: LaunchState;
  readonly sessionMode: SessionMode;
  readonly variables: readonly Variable[];
}

export const useOf = (
  { name, path, source, isBuiltIn }: PromptFile,
  variables?: readonly Variable[],
): FileUse => ({
  path,
  title: name,
  role: isBuiltIn ? 'builtin' : 'instructions',
  source,
  template: source && variables && templateOf(source, variables),
});

const isOwnText = ({ isBuiltIn, source }: PromptFile): boolean =>
  !isBuiltIn && !(source && isBlank(source.text));

/** Overriding a general file with a specific one is the design; the other outcomes surprise. */
function whyShadowed(loser: Candidate, winner: Candidate): Exclusion {
  if (winner.isBuiltIn) {
    const reason = `the built-in ${winner.name} shadows it`;
    const advice = loser.isBuiltIn ? '' : '. Put your text in that file to use it with this model';
    return { reason: reason + advice, isFault: isOwnText(loser) };
  }
  const isMoreSpecific = LEVELS.indexOf(loser.level) < LEVELS.indexOf(winner.level);
  const why = isMoreSpecific ? ', because that name is tried first at every level' : '';
  return { reason: `${winner.name} shadows it${why}`, isFault: isMoreSpecific && isOwnText(loser) };
}

function whySilent({ winner, shadowed }: Resolution): Exclusion {
  const { source, refusal } = winner;
  const isEmpty = source !== undefined && isBlank(source.text);
  const cause = refusal ?? (isEmpty ? 'it is empty' : 'nothing is left once it is filled in');
  const start = source?.text.indexOf('\uFFFD') ?? -1;
  return {
    reason: `${cause}. It still wins, so no other file takes its place`,
    // Emptying a file is the way to silence a built-in.
    isFault: refusal !== undefined || !isEmpty || shadowed.some(isOwnText),
    span: start === -1 ? undefined : { start, end: start + 1 },
  };
}

function notesOn({ winner, shadowed }: Resolution): string[] {
  const names = shadowed.map(({ name, isBuiltIn }) => (isBuiltIn ? `the built-in ${name}` : name));
  return [`${winner.level} level`, ...(names.length > 0 ? [`shadows ${listOf(names)}`] : [])];
}

function standIn(resolution: Resolution, { state, sessionMode }: SlotContext): BuiltinSection {
  const { name } = resolution.winner;
  const isBaseCore = name === 'core.md';
  const delegation = isBaseCore ? DELEGATION_TOKENS[sessionMode.delegation] : 0;
  return builtinSection('stable', name, (BUILT_IN_FILES.get(name) ?? 0) + delegation, {
    variant: isBaseCore ? `${state.provider} ${state.model}, ${sessionMode.mode}` : undefined,
    note: ['not installed yet', ...notesOn(resolution)].join(' · '),
  });
}

/** What one slot adds to the prompt, and what becomes of each file that could have filled it. */
export function slotPart(resolution: Resolution, context: SlotContext): PromptFragment {
  const { slot, winner, shadowed } = resolution;
  const variables = [...context.variables, toolVariable(slot.tool)];
  const losers = shadowed
    .filter(({ isAbsent }) => !isAbsent)
    .map((loser) => ({ ...useOf(loser, variables), exclusion: whyShadowed(loser, winner) }));
  if (winner.isAbsent) return { sections: [standIn(resolution, context)], uses: losers };

  const use = { ...useOf(winner, variables), notes: notesOn(resolution) };
  const { path, source, template } = use;
  const filled = source && template && !winner.refusal ? fill(source, template) : undefined;
  if (!filled?.body.length) {
    return { sections: [], uses: [{ ...use, exclusion: whySilent(resolution) }, ...losers] };
  }
  return {
    sections: [fileSection('stable', path, filled.body)],
    uses: [{ ...use, causes: filled.causes }, ...losers],
  };
}
