// The `bootstrap-extra-files` hook, which drops without a word whatever it cannot use.
import { glob } from '../../base/files/glob';
import { MAX_FILES, type Host } from '../../base/files/host';
import { isWithin, relativePath } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { nodeAt, stringOf, stringsOf, type JsonNode } from '../../base/syntax/json';
import { formatNumber, listOf } from '../../base/text/wording';
import type { InputFile } from '../../model/assembly';
import { invalidConfig, type Finding, type Severity } from '../../model/finding';
import { fault, misnamed, notLoaded } from '../../model/input-file';
import { misplacedKeys } from '../../toolkit/misplaced-keys';
import {
  MAX_BOOTSTRAP_BYTES,
  readContent,
  type BootstrapFile,
  type WorkspacePaths,
} from './bootstrap-files';
import type { AgentContext } from './config-choice';
import { HOOK_KEYS } from './config-keys';
import { intendedName, isFileName } from './releases';
import { holdsVariable } from './variables';

const HOOK = 'bootstrap-extra-files';
const WILDCARD = /[*?{[]/;

export interface ExtraFiles {
  /** In load order, retired names included. */
  readonly files: readonly BootstrapFile[];
  /** Those that the config names one by one, and whose names the hook refuses. */
  readonly refused: readonly InputFile[];
  readonly findings: readonly Finding[];
}

function patternsIn(config: JsonNode | undefined): readonly JsonNode[] {
  const hooks = nodeAt(config, 'hooks', 'internal');
  const hook = nodeAt(hooks, 'entries', HOOK);
  if ([hooks, hook].some((node) => nodeAt(node, 'enabled')?.value === false)) return [];
  const lists = ['paths', 'patterns', 'files'].map((key) => nodeAt(hook, key));
  return lists.find((list) => stringsOf(list).length > 0)?.items ?? [];
}

export function extraFiles(
  host: Host,
  { folder, promptFolder }: WorkspacePaths,
  { config, agent, rules }: AgentContext,
): ExtraFiles {
  const files = new Map<string, BootstrapFile>();
  const refused = new Map<string, InputFile>();
  // A config written in the options has no file to point at.
  const findings = config.path === undefined ? [] : [...misplacedKeys(config.root, HOOK_KEYS)];
  const names = rules.loadOrder.filter((name) => !rules.neverExtra.includes(name));
  const rule = `the ${HOOK} hook takes only files called ${listOf(names)}`;

  function refuse(path: string, title: string): void {
    const intended = intendedName(host.path.basename(path));
    const exclusion = intended
      ? misnamed(rules.harnessName, intended)
      : { ...fault(rule), cause: HOOK };
    const source = readIfPossible(host, path, MAX_BOOTSTRAP_BYTES);
    refused.set(path, notLoaded({ path, title, source, role: 'instructions' }, exclusion));
  }

  function whyIdle(pattern: string, paths: readonly string[]): [string, Severity] | undefined {
    if (paths.some((path) => refused.has(path) || isFileName(host.path.basename(path)))) return;
    if (paths.length > 0) return [rule, 'warning'];
    // All agents share the hook, so the entry may be for another's workspace.
    const isFor = (workspace: string): boolean => glob(host, workspace, pattern).paths.length > 0;
    if (config.agents.some(({ workspace }) => workspace !== agent.workspace && isFor(workspace))) {
      return undefined;
    }
    if (pattern.startsWith('~') || !isWithin(host, folder, host.path.resolve(folder, pattern))) {
      return [`the ${HOOK} hook reads nothing outside the workspace`, 'warning'];
    }
    return WILDCARD.test(pattern)
      ? ['no file in the workspace matches it', 'information']
      : ['the workspace has no such file', 'warning'];
  }

  for (const node of patternsIn(config.root)) {
    const written = stringOf(node);
    if (!written || holdsVariable(node)) continue;
    // The config may spell the workspace as another machine does.
    const isInside = host.path.isAbsolute(written) && isWithin(host, agent.workspace, written);
    const pattern = isInside ? relativePath(host, agent.workspace, written) : written;
    const { paths, isComplete } = glob(host, folder, pattern);
    for (const path of paths.toSorted((a, b) => a.localeCompare(b, 'en'))) {
      const name = host.path.basename(path);
      const title = relativePath(host, folder, path);
      if (!isFileName(name)) {
        if (!WILDCARD.test(pattern) && host.files.stat(path)?.kind === 'file') refuse(path, title);
      } else if (title !== name && !files.has(path) && files.size < MAX_FILES) {
        const promptPath = host.path.join(promptFolder, title);
        const content = readContent(host, folder, path, rules);
        files.set(path, { name, title, path, promptPath, isExtra: true, ...content });
      }
    }
    if (!isComplete || files.size >= MAX_FILES) {
      const limit = `${formatNumber(MAX_FILES)} files or folders`;
      const message = `This pattern was followed only as far as the limit of ${limit}. Narrow it.`;
      findings.push(invalidConfig(node, message));
    } else if (config.path !== undefined) {
      const [cause, severity] = whyIdle(pattern, paths) ?? [];
      const message = `This entry adds nothing to ${rules.harnessName}'s prompt: ${cause}.`;
      if (severity) findings.push({ ...invalidConfig(node, message), severity });
    }
  }
  return { files: [...files.values()], refused: [...refused.values()], findings };
}

/** Those of the refused files that nothing else has a record of. */
export const refusedBeyond = (
  { refused }: ExtraFiles,
  known: readonly { readonly path: string }[],
): InputFile[] => refused.filter(({ path }) => !known.some((file) => file.path === path));
