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
import { DEFAULT_MODEL, DEVELOPER_MESSAGE, isMeasured, sizesOf } from './builtins';
import type { LaunchContext } from './launch';
import type { ProjectLimit } from './limit';
import { selectProjectFiles, selectUserFile } from './selection';
import { configKey } from './settings';
import { listSkills } from './skills/list';
import { loadSkills } from './skills/load';
import { unreadFiles } from './unread-files';
import { trimText } from './white-space';

const USER_MESSAGE = { zone: 'stable', message: 'first user message' } as const;
const PROJECT_JOINER = '\n\n--- project-doc ---\n\n';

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

/** The model is told no file's name: one wrapper goes round them all. */
function instructionBlock(
  { host, cwd }: LaunchContext,
  user: readonly FileWithBody[],
  project: readonly FileWithBody[],
): PromptFragment {
  const sent = project.filter(({ body }) => body.length > 0);
  const place = sent.length > 0 ? ` for ${realPathOf(host, cwd)}` : '';
  const sections = [...user, ...sent].map(({ path, body }, index, all) =>
    fileSection(USER_MESSAGE, path, body, {
      joiner: index > 0 && index === user.length ? PROJECT_JOINER : undefined,
      opening: index === 0 ? `# AGENTS.md instructions${place}\n\n<INSTRUCTIONS>\n` : '',
      closing: index === all.length - 1 ? '\n</INSTRUCTIONS>' : '',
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

export function assemble(context: LaunchContext, limit: ProjectLimit): Assembly {
  const sizes = sizesOf(context.model);
  const skills = loadSkills(context);
  const ofUser = selectUserFile(context);
  const user = ofUser.chosen.map((file) => ({ ...file, body: trimText(file.source.text) }));
  const ofProject = selectProjectFiles(context, limit);
  const { loaded: project, pool } = spendBudget(ofProject.chosen, limit);

  const { sections, uses: sent } = joinParts([
    readBaseFile(context) ??
      configText(context, 'instructions', 'stable') ??
      builtinSection('stable', 'Base prompt', sizes.prompt),
    configText(context, 'developer_instructions', DEVELOPER_MESSAGE),
    listSkills(context.host, skills, sizes),
    builtinSection(DEVELOPER_MESSAGE, 'Permissions', 799, {
      note: 'follows the sandbox, approval mode and trust',
    }),
    builtinSection(DEVELOPER_MESSAGE, 'Deferred tools', 28),
    sizes.multiAgent !== undefined &&
      builtinSection(DEVELOPER_MESSAGE, 'Multi-agent role', sizes.multiAgent),
    instructionBlock(context, user, project),
    builtinSection({ ...USER_MESSAGE, zone: 'volatile' }, 'Environment context', 120, {
      note: 'varies with the date, time zone, shell and sandbox',
    }),
  ]);
  const known = [...sent, ...ofUser.unsent, ...ofProject.unsent, ...skills.unsent];
  const uses = [...known, ...unreadFiles(context, known)];
  return {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: mergeFileUses({ sections, uses }, { titleOf: context.shown, combine }),
    pools: project.length > 0 ? [pool] : [],
    estimatedToolTokens: sizes.tools,
    caveats: caveatsFor(context.model),
  };
}
