import { realPathOf } from '../../base/files/paths';
import type { Assembly, Boundary, Section } from '../../model/assembly';
import {
  joinParts,
  mergeFileUses,
  type FileUse,
  type PromptFragment,
} from '../../toolkit/input-files';
import { builtinSection, fileSection, textSection, type Placement } from '../../toolkit/sections';
import { readBaseFile } from './base-prompt';
import { spendBudget, type FileWithBody } from './budget';
import {
  BASE_TITLE,
  DEFAULT_MODEL,
  DEVELOPER_MESSAGE,
  isMeasured,
  sizesOf,
  USER_MESSAGE,
  VOLATILE_PART,
} from './builtins';
import type { LaunchContext } from './launch';
import type { ProjectLimit } from './limit';
import { selectProjectFiles, selectUserFile } from './selection';
import { configKey } from './settings';
import { estimatedEntries, estimatedFrame, listSkills } from './skills/list';
import { loadSkills, type Skills } from './skills/load';
import { unreadFiles } from './unread-files';
import { trimText } from './white-space';
import { CLOSING, openingFor, PROJECT_JOINER } from './wrapper';

/** The prompt as the files alone tell it, and the pieces of it that go into a real one. */
export interface Prediction {
  readonly assembly: Assembly;
  readonly base: readonly Section[];
  readonly developer: readonly Section[];
  readonly skills: Skills;
  readonly skillSections: readonly Section[];
  readonly instructions: readonly Section[];
  /** Those of which some text is sent. */
  readonly userFiles: readonly FileWithBody[];
  readonly projectFiles: readonly FileWithBody[];
}

const BOUNDARY: Boundary = {
  line: '[Codex cache boundary: what follows varies between conversations]',
  worksInFiles: false,
};

function configText(
  { layers }: LaunchContext,
  key: 'instructions' | 'developer_instructions',
  place: Placement,
): Section | undefined {
  const { value, origin } = configKey(layers, key) ?? {};
  return value ? textSection(place, key, value, { origin }) : undefined;
}

const isSent = ({ body }: FileWithBody): boolean => body.length > 0;

/** The model is told no file's name: one wrapper goes round them all. */
function instructionBlock(
  { host, cwd }: LaunchContext,
  user: readonly FileWithBody[],
  project: readonly FileWithBody[],
): PromptFragment {
  const sent = project.filter(isSent);
  const opening = openingFor(sent.length > 0 ? realPathOf(host, cwd) : undefined);
  const sections = [...user, ...sent].map(({ path, body }, index, all) =>
    fileSection(USER_MESSAGE, path, body, {
      joiner: index > 0 && index === user.length ? PROJECT_JOINER : undefined,
      opening: index === 0 ? opening : '',
      closing: index === all.length - 1 ? CLOSING : '',
    }),
  );
  return { sections, uses: [...user, ...project] };
}

/** Started in its own home, Codex sends a file twice. The other copy is whole, so nothing is cut. */
function combine(sent: readonly [FileUse, ...FileUse[]]): FileUse {
  const notes = sent.toReversed().flatMap((use) => use.notes ?? []);
  return {
    ...(sent.at(-1) ?? sent[0]),
    title: undefined,
    role: 'instructions',
    cutBy: undefined,
    notes,
  };
}

const caveatsFor = (model: string): string[] => [
  'Checked with an API key. A signed-in account, plugins and MCP servers may add text.',
  ...(isMeasured(model) ? [] : [`The built-in sizes are those of ${DEFAULT_MODEL}, not ${model}.`]),
];

export function predict(context: LaunchContext, limit: ProjectLimit): Prediction {
  const sizes = sizesOf(context.model);
  const skills = loadSkills(context);
  const ofUser = selectUserFile(context);
  const user = ofUser.chosen.map((file) => ({ ...file, body: trimText(file.source.text) }));
  const ofProject = selectProjectFiles(context, limit);
  const { loaded: project, pool } = spendBudget(ofProject.chosen, limit);

  const base = joinParts([
    readBaseFile(context) ??
      configText(context, 'instructions', 'stable') ??
      builtinSection('stable', BASE_TITLE, sizes.prompt),
  ]);
  const developer = configText(context, 'developer_instructions', DEVELOPER_MESSAGE);
  const list = listSkills(context.host, skills, estimatedFrame(sizes), estimatedEntries(skills));
  const instructions = instructionBlock(context, user, project);

  const { sections, uses: sent } = joinParts([
    base,
    developer,
    list,
    builtinSection(DEVELOPER_MESSAGE, 'Permissions', 799, {
      note: 'follows the sandbox, approval mode and trust',
    }),
    builtinSection(DEVELOPER_MESSAGE, 'Deferred tools', 28),
    sizes.multiAgent !== undefined &&
      builtinSection(DEVELOPER_MESSAGE, 'Multi-agent role', sizes.multiAgent),
    instructions,
    builtinSection(VOLATILE_PART, 'Environment context', 120, {
      note: 'varies with the date, time zone, shell and sandbox',
    }),
  ]);
  const known = [...sent, ...ofUser.unsent, ...ofProject.unsent, ...skills.unsent];
  const uses = [...known, ...unreadFiles(context, known)];
  const assembly: Assembly = {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: mergeFileUses({ sections, uses }, { titleOf: context.shown, combine }),
    pools: project.length > 0 ? [pool] : [],
    estimatedToolTokens: sizes.tools,
    caveats: caveatsFor(context.model),
  };
  return {
    assembly,
    base: base.sections,
    developer: developer ? [developer] : [],
    skills,
    skillSections: list?.sections ?? [],
    instructions: instructions.sections,
    userFiles: user,
    projectFiles: project.filter(isSent),
  };
}
