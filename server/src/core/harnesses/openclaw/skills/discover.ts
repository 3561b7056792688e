import { MAX_FILES, type Host } from '../../../base/files/host';
import { displayPath, isWithin, realPathOf, relativePath } from '../../../base/files/paths';
import { readText } from '../../../base/files/read-text';
import { nodeAt, stringsOf } from '../../../base/syntax/json';
import type { SourceText } from '../../../base/text/source';
import { FILE_START, type Span } from '../../../base/text/spans';
import { formatNumber } from '../../../base/text/wording';
import type { Exclusion, InputFile } from '../../../model/assembly';
import { invalidConfig, type Finding } from '../../../model/finding';
import { byDesign, fault, notLoaded } from '../../../model/input-file';
import type { AgentContext } from '../config-choice';
import { positiveNumber } from '../settings';
import { allowedSkills, whyNotListed } from './eligibility';
import { readMetadata, type Metadata } from './metadata';
import { skillRoots, walkRoot, type SkillPath } from './roots';

const MAX_SKILL_BYTES = 256_000;
const MAX_ENTRIES = 150;

export interface Skill {
  readonly path: string;
  readonly title: string;
  readonly source: SourceText;
  readonly name: string;
  readonly description: { readonly text: string; readonly span: Span };
  /** As the catalogue gives it. */
  readonly location: string;
  readonly metadata: Metadata;
}

/** What the config says about the skills that come with the harness. */
export interface BundledChoice {
  /** From the agent's list, which also rules out the skills of plugins. */
  readonly only?: readonly string[];
  readonly allowed?: readonly string[];
  readonly disabled: readonly string[];
}

export interface FoundSkills {
  /** Sorted by name. */
  readonly listed: readonly Skill[];
  readonly unlisted: readonly InputFile[];
  readonly bundled: BundledChoice;
  readonly maxEntries: number;
  readonly findings: readonly Finding[];
}

function locationOf(host: Host, path: string): string {
  const real = realPathOf(host, path);
  const home = realPathOf(host, host.home);
  return isWithin(host, home, real) ? `~/${relativePath(host, home, real)}` : real;
}

function bundledChoice(
  { config, agent }: AgentContext,
  own: ReadonlyMap<string, unknown>,
): BundledChoice {
  const allowed = stringsOf(nodeAt(config.root, 'skills', 'allowBundled'));
  const entries = [...(nodeAt(config.root, 'skills', 'entries')?.members ?? [])];
  return {
    only: allowedSkills(config.root, agent)?.filter((name) => !own.has(name)),
    allowed: allowed.length > 0 ? allowed : undefined,
    disabled: entries
      .filter(([name, entry]) => !own.has(name) && nodeAt(entry, 'enabled')?.value === false)
      .map(([name]) => name),
  };
}

/** In the order of precedence. Within one root the later path wins a name. */
function skillPaths(host: Host, folder: string, { config, rules }: AgentContext) {
  const paths: SkillPath[] = [];
  let budget = MAX_FILES;
  for (const root of skillRoots(host, folder, config)) {
    const inRoot: SkillPath[] = [];
    for (const found of walkRoot(host, root, rules.harnessName)) {
      if (budget-- < 0) break;
      if (found) inRoot.push(found);
    }
    paths.push(...inRoot.sort((a, b) => (a.path < b.path ? 1 : -1)));
  }
  // Two roots are one folder when the workspace is the home or the state folder.
  const unique = new Map(paths.map((found) => [found.path, found]));
  return { paths: [...unique.values()], isComplete: budget >= -1 };
}

export function discoverSkills(host: Host, folder: string, context: AgentContext): FoundSkills {
  const { config, rules } = context;
  const limits = nodeAt(config.root, 'skills', 'limits');
  const maxBytes = positiveNumber(nodeAt(limits, 'maxSkillFileBytes')) ?? MAX_SKILL_BYTES;
  const unlisted: InputFile[] = [];
  const findings: Finding[] = [];
  const winners = new Map<string, Skill>();
  const exclude = (path: string, source: SourceText | undefined, exclusion: Exclusion): void => {
    const title = displayPath(host, folder, path);
    unlisted.push(notLoaded({ path, title, source, role: 'listed' }, exclusion));
  };

  const { paths, isComplete } = skillPaths(host, folder, context);
  for (const { path, exclusion } of paths) {
    if (exclusion) exclude(path, undefined, exclusion);
    const source = !exclusion && readText(host, path, maxBytes);
    if (!source) continue;
    if ('error' in source) {
      exclude(path, undefined, fault(source.error));
      continue;
    }
    const metadata = readMetadata(source, rules);
    if ('error' in metadata) {
      exclude(path, source, { reason: metadata.error, span: metadata.span, isFault: true });
      continue;
    }
    const { description, forgiven } = metadata;
    const name = metadata.name ?? host.path.basename(host.path.dirname(path));
    const winner = winners.get(name);
    if (!description) {
      exclude(path, source, fault('its front matter has no description'));
    } else if (winner) {
      // Overriding an installed skill is what workspace skills are for.
      const isFault = isWithin(host, folder, path);
      exclude(path, source, { reason: `it is shadowed by ${winner.title}`, isFault });
    } else {
      const title = displayPath(host, folder, path);
      const location = locationOf(host, path);
      winners.set(name, { path, title, source, name, description, location, metadata });
    }
    if (forgiven) {
      const message = `The front matter is not valid YAML (${forgiven.error}). ${rules.harnessName} ${rules.version} still loads the skill, taking the text as written.`;
      const finding = invalidConfig({ path, span: forgiven.span }, message);
      findings.push({ ...finding, severity: 'information' });
    }
  }
  if (!isComplete) {
    const message = `Only the first ${formatNumber(MAX_FILES)} skill folders were inspected, which is the limit.`;
    const path = paths[0]?.path ?? host.path.join(folder, 'skills');
    findings.push({ code: 'not-loaded', severity: 'warning', path, span: FILE_START, message });
  }

  const listed = [...winners.values()].filter(({ name, path, source, metadata }) => {
    const reason = whyNotListed(host, name, metadata, context);
    if (reason) exclude(path, source, byDesign(reason));
    return !reason;
  });
  return {
    listed: listed.sort((a, b) => a.name.localeCompare(b.name, 'en')),
    unlisted: unlisted.sort((a, b) => (a.title < b.title ? -1 : 1)),
    bundled: bundledChoice(context, winners),
    maxEntries: positiveNumber(nodeAt(limits, 'maxSkillsInPrompt')) ?? MAX_ENTRIES,
    findings,
  };
}
