import type { Finding } from '../../finding';
import type { Host } from '../../host';
import type { Assembly, Limit } from '../../model';
import { readBaseFile } from './base-prompt';
import { spendBudget } from './budget';
import type { Config } from './config';
import { inputFilesOf } from './files';
import { BOUNDARY, layOut } from './layout';
import { DEFAULT_MODEL, isMeasured, sizesOf } from './models';
import { selectProjectFiles, selectUserFile } from './selection';
import { listSkills } from './skills/list';
import { loadSkills } from './skills/load';
import { strayFiles } from './stray-files';
import { trimmed } from './white-space';

interface SetUp {
  /** The workspace's folder. */
  readonly folder: string;
  readonly config: Config;
  readonly limit: Limit;
  readonly model: string;
}

const caveatsFor = (model: string): string[] => [
  'Checked with an API key. A signed-in account, plugins and MCP servers may add text.',
  ...(isMeasured(model) ? [] : [`The built-in sizes are those of ${DEFAULT_MODEL}, not ${model}.`]),
];

export function readPrompt(
  host: Host,
  { folder, config, limit, model }: SetUp,
): { assembly: Assembly; findings: Finding[] } {
  const sizes = sizesOf(model);
  const { loaded: baseFile, findings } = readBaseFile(host, config);
  const skills = loadSkills(host, config);
  const list = listSkills(host, skills, sizes);
  const ofUser = selectUserFile(host, config);
  const user = ofUser.chosen.map((file) => ({ ...file, body: trimmed(file.source.text) }));
  const ofProject = selectProjectFiles(host, config, limit);
  const { loaded: project, pool } = spendBudget(ofProject.chosen, limit);

  const loaded = [...(baseFile ? [baseFile] : []), ...list.loaded, ...user, ...project];
  const unloaded = [...ofUser.unloaded, ...ofProject.unloaded, ...skills.unloaded];
  const known = [...loaded, ...unloaded].map(({ path }) => path);
  const strays = strayFiles(host, folder, config, known);
  const assembly = {
    sections: layOut(host, config, { sizes, baseFile, skills: list.sections, user, project }),
    separator: '\n\n',
    boundary: BOUNDARY,
    files: inputFilesOf(loaded, [...unloaded, ...strays], config.shown),
    pools: project.length > 0 ? [pool] : [],
    estimatedToolTokens: sizes.tools,
    caveats: caveatsFor(model),
  };
  return { assembly, findings };
}
