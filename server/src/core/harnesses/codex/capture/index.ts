// Lays today's files into a prompt that Codex really sent.
import { byAlignment } from '../../../analysis/captures/align';
import { formerAssembly } from '../../../analysis/captures/sections';
import { realPathOf, samePath } from '../../../base/files/paths';
import { memoize, once } from '../../../base/memoize';
import { capitalise } from '../../../base/text/wording';
import type { Assembly, Section } from '../../../model/assembly';
import type { Captured, CaptureSupport, Mismatch } from '../../../model/capture';
import { capturedSection, sentFile } from '../../../toolkit/captured-parts';
import { textSection } from '../../../toolkit/sections';
import type { Prediction } from '../assemble';
import { DEVELOPER_MESSAGE, sizesOf, USER_MESSAGE, VOLATILE_PART } from '../builtins';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { configKey } from '../settings';
import { baseSections } from './base';
import { findRollout } from './find';
import { instructionsAsSent, withCut } from './instructions';
import { folderIn, tagOf, TITLES, type Part, type PartKind } from './parts';
import { partsOfText } from './plain-text';
import { REQUEST } from './request';
import { readRollout } from './rollout';
import { renumberedSkills, skillsAsSent, skillsToday } from './skills';

const isBase = ({ kind }: Part): boolean => kind.endsWith('base');

const builtinOf = memoize(({ role, kind, text }: Part): Section => {
  const tag = tagOf(text);
  const name = tag?.replaceAll('_', ' ') ?? /^#+ (.+)/.exec(text)?.[1] ?? 'Other text';
  const ofUser = kind === 'environment' ? VOLATILE_PART : USER_MESSAGE;
  const title = TITLES.get(tag ?? '') ?? capitalise(name);
  return capturedSection(role === 'user' ? ofUser : DEVELOPER_MESSAGE, title, text);
});

function withTodaysFiles(
  context: LaunchContext,
  today: Prediction,
  parts: readonly Part[],
  model = context.model,
): Assembly {
  const { assembly, base, developer, skills, skillSections, instructions } = today;
  const only = (wanted: PartKind): Part[] => parts.filter(({ kind }) => kind === wanted);
  const sentBase = parts.find((part) => isBase(part) && part.kind !== 'custom-base');
  const [sentSkills] = only('skills');
  const unsentSkills = skills.listed.length > 0 ? skillSections : [];
  const sectionsOf = (part: Part): readonly Section[] => {
    if (part === sentSkills) return skillsToday(context, skills, part);
    if (part.kind === 'instructions') return instructions;
    return part.kind === 'builtin' ? [builtinOf(part)] : [];
  };
  const sections = [
    ...(sentBase && base[0]?.kind === 'builtin' ? baseSections(context, sentBase) : base),
    ...developer,
    ...(sentSkills ? [] : unsentSkills),
    ...parts.flatMap(sectionsOf),
    ...(only('instructions').length > 0 ? [] : instructions),
    ...only('environment').map(builtinOf),
  ];
  const hasEstimates = sections.some(({ kind }) => kind === 'builtin');
  const caveats = hasEstimates ? assembly.caveats : [];
  return { ...assembly, sections, caveats, estimatedToolTokens: sizesOf(model).tools };
}

/** A request does not say whose its base prompt is, so there today's config is believed. */
function baseAsSent(context: LaunchContext, { base: [today] }: Prediction, part: Part): Section[] {
  const isCustom =
    part.kind === 'custom-base' || (part.kind === 'base' && today?.kind !== 'builtin');
  if (!isCustom) return baseSections(context, part);
  if (today?.kind === 'file') return [sentFile('stable', today.path, part.text)];
  return [
    today?.kind === 'text'
      ? { ...today, text: part.text }
      : textSection('stable', 'instructions', part.text),
  ];
}

function asCaptured(
  context: LaunchContext,
  today: Prediction,
  parts: readonly Part[],
  time: number | undefined,
): Assembly {
  const origin = configKey(context.layers, 'developer_instructions')?.origin;
  const sections = parts.flatMap((part) => {
    if (isBase(part)) return baseAsSent(context, today, part);
    switch (part.kind) {
      case 'developer':
        return textSection(DEVELOPER_MESSAGE, 'developer_instructions', part.text, { origin });
      case 'skills':
        return skillsAsSent(context, part);
      case 'instructions':
        return instructionsAsSent(context, today, part.text, time);
      default:
        return builtinOf(part);
    }
  });
  return withCut(formerAssembly(today.assembly, { sections }), today);
}

function mismatchesOf(
  context: LaunchContext,
  captured: Captured,
  parts: readonly Part[],
): Mismatch[] {
  const { host, cwd, layers } = context;
  const folder = captured.run?.workspace ?? folderIn(parts) ?? cwd;
  const model = configKey(layers, 'model')?.value;
  const mismatches: Mismatch[] = [];
  if (![cwd, realPathOf(host, cwd)].some((each) => samePath(host, each, folder))) {
    mismatches.push({ of: 'workspace', reason: 'it is of another working folder' });
  }
  if (model && captured.model && model !== captured.model) {
    const reason = `its built-in text is for ${captured.model}, and the model is now ${model}`;
    mismatches.push({ of: 'config', reason });
  }
  return mismatches;
}

const splitText = memoize((captured: Captured) => {
  let last: { developer?: string; parts: Part[] } | undefined;
  return (developer: string | undefined): Part[] => {
    if (!last || last.developer !== developer) {
      last = { developer, parts: partsOfText(captured.blocks.join('\n'), developer) };
    }
    return last.parts;
  };
});

export function capturesOf(context: LaunchContext, today: Prediction): CaptureSupport {
  const developer = configKey(context.layers, 'developer_instructions')?.value;
  const partsOf = (captured: Captured): Part[] =>
    captured.parts?.filter((part): part is Part => 'kind' in part) ??
    splitText(captured)(developer);
  return {
    howTo: 'Send Codex a message in this folder, and its log of that conversation is used.',
    selectors: () => [REQUEST],
    readLog: readRollout,
    findLog: (logs) => findRollout(logs, context),
    unprovable: (captured) =>
      partsOf(captured)
        .filter(({ kind }) => kind === 'skills')
        .flatMap((part) => renumberedSkills(context, today.skills, part)),
    fit(captured, session) {
      const parts = partsOf(captured);
      if (parts.length === 0) return byAlignment(NAME, () => today.assembly).fit(captured, session);
      return {
        mismatches: mismatchesOf(context, captured, parts),
        withTodaysFiles: once(() => withTodaysFiles(context, today, parts, captured.model)),
        asCaptured: () => asCaptured(context, today, parts, captured.time),
      };
    },
  };
}
