// Errors and warnings fail a build, so they are kept for what is sure and can be put right here.
import { gitRootOf, isWithin } from '../../base/files/paths';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Code, Finding, Severity } from '../../model/finding';
import { fileAt } from '../../model/queries';

/** These say nothing of the text itself, only of how one harness finds it. */
const ABOUT_THE_LOADER: readonly Code[] = ['not-loaded', 'broken-import'];

const quietened = (severity: Severity): Severity =>
  severity === 'hint' ? severity : 'information';

/** Unless the user's `rules` say otherwise. */
export const usualSeverity = (
  { workspace }: ResolvedPrompt,
  { code, severity }: Finding,
): Severity =>
  workspace.confidence === 'implied' && ABOUT_THE_LOADER.includes(code)
    ? quietened(severity)
    : severity;

/** Whether the file is the user's or the machine's, and so beyond any change to the repository. */
export function isOutsideProject(prompt: ResolvedPrompt, path: string): boolean {
  const { host, inspectOptions, workspace, project, assembly } = prompt;
  const top = gitRootOf(host, workspace.folder);
  const folder = host.path.dirname(path);
  const isInside =
    path === project.path ||
    isWithin(host, top ?? workspace.folder, path) ||
    isWithin(host, inspectOptions.root, path) ||
    // With no repository to tell where the project begins, the folders above may be part of it.
    (top === undefined && folder !== host.home && isWithin(host, folder, workspace.folder));
  const parent = fileAt(assembly, path)?.parent;
  return !isInside && (parent === undefined || isOutsideProject(prompt, parent));
}

function awaitsTrust({ assembly }: ResolvedPrompt, { code, path }: Finding): boolean {
  const file = fileAt(assembly, path);
  if (code === 'not-loaded') return file?.exclusion?.awaitsTrust === true;
  return (code === 'truncated' || code === 'dropped') && file?.cutBy?.awaitsTrust === true;
}

/** Whatever the `rules` say, which are the team's. An assistant's config is part of its workspace. */
export const cappedSeverity = (
  prompt: ResolvedPrompt,
  finding: Finding,
  level: Severity,
): Severity =>
  level !== quietened(level) &&
  (awaitsTrust(prompt, finding) ||
    (!prompt.harness.isAssistant && isOutsideProject(prompt, finding.path)))
    ? quietened(level)
    : level;
