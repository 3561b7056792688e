// Why a file in the prompts folder fills no slot in this launch.
import type { Exclusion } from '../../../model/assembly';
import { byDesign, commonFault, fault } from '../../../model/input-file';
import type { LaunchState } from '../launch';
import { MODELS_WITH_BUILT_IN_CORE } from '../stock/built-ins';
import { aliasOf, folderName, isAlike, isMcpTool, toolFileNames } from '../stock/names';
import { FIXED_SLOTS, TOOL_CONDITION } from './slots';

const LEVEL = /^(?:providers\/([^/]+)\/(?:models\/([^/]+)\/)?)?(.*)$/s;
const FOR_OTHER_REQUESTS = /^(?:compression\.md$|services\/|commands\/)/;
const NOT_OVERRIDABLE = /^(?:subagent-delegation|async-subagent-guidance)\.md$/;

export interface Verdict extends Exclusion {
  /** Whether it fills a slot in some other launch. */
  readonly isTemplate?: boolean;
}

const misspelt = (reason: string, properName?: string): Verdict => ({
  ...fault(reason),
  properName,
});

const sentOnly = (condition: string): Verdict => ({
  reason: `it is sent only ${condition}`,
  isFault: false,
  isTemplate: true,
});

/** The spelling that the harness would look for, if the folder's is not it. */
function properSpelling(folder: string | undefined, known: readonly string[]): string | undefined {
  if (folder === undefined || known.includes(folder)) return undefined;
  const proper = known.find((name) => isAlike(name, folder)) ?? folderName(folder);
  return proper === folder ? undefined : proper;
}

function toolVerdict(name: string, stem: string, { tools }: LaunchState): Verdict {
  const tool = tools.find((id) => isAlike(id, stem)) ?? stem;
  if (isMcpTool(tool)) return commonFault('MCP tools get no prompt file');
  const names = toolFileNames(aliasOf(tool));
  return names.includes(name)
    ? sentOnly(TOOL_CONDITION)
    : misspelt(
        `that name is never read; this tool's file is ${names[0]}`,
        names[0]?.split('/').at(-1),
      );
}

/** `name` is from the folder of its level. */
function nameVerdict(name: string, state: LaunchState): Verdict {
  if (NOT_OVERRIDABLE.test(name)) {
    return fault('the built-in text is always used, whatever this file says');
  }
  if (FOR_OTHER_REQUESTS.test(name)) {
    return byDesign('it is for another kind of request');
  }
  const [, stem] = /^tools\/([^/]+)\.md$/.exec(name) ?? [];
  if (stem) return toolVerdict(name, stem, state);
  const slot = FIXED_SLOTS.find(({ names }) => names.includes(name));
  if (slot) return sentOnly(slot.condition ?? 'with its provider and model');
  const meant = FIXED_SLOTS.flatMap(({ names }) => names).find((known) => isAlike(known, name));
  if (meant) return misspelt(`only ${meant} is read, spelt exactly so`, meant.split('/').at(-1));
  return { reason: 'no prompt file has that name', isFault: /^(?:env|core)\//.test(name) };
}

export function whyUnused(fullName: string, state: LaunchState): Verdict {
  const [, provider, model, name = ''] = LEVEL.exec(fullName) ?? [];
  const active = { provider: folderName(state.provider), model: folderName(state.model) };
  const proper =
    properSpelling(provider, [active.provider]) ??
    properSpelling(model, [active.model, ...MODELS_WITH_BUILT_IN_CORE]);
  if (proper) return { ...commonFault(`the folder must be spelt ${proper}`), isTemplate: true };

  const verdict = nameVerdict(name, state);
  if (!verdict.isTemplate) return verdict;
  if (provider && provider !== active.provider) return sentOnly(`with the provider ${provider}`);
  return model && model !== active.model ? sentOnly(`with the model ${model}`) : verdict;
}
