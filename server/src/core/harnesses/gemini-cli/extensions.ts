import type { Host } from '../../base/files/host';
import { isFolder, isWithin, mayFollow, samePath } from '../../base/files/paths';
import { nodeAt, stringOf, stringsOf, type JsonNode } from '../../base/syntax/json';
import type { Exclusion } from '../../model/assembly';
import { invalidConfig, type Finding } from '../../model/finding';
import { byDesign, commonFault } from '../../model/input-file';
import { readObject } from '../../config/config-file';
import type { LaunchContext } from './launch';
import { MEMORY_NAME } from './locations';

const MANIFEST = 'gemini-extension.json';

export interface Extension {
  readonly folder: string;
  readonly contextFiles: readonly string[];
  /** Set when it is not in use. */
  readonly exclusion?: Exclusion;
}

/** A rule is a folder, with `!` before it to switch off and `*` after it to reach below. The last wins. */
function isSwitchedOff(host: Host, cwd: string, rules: readonly string[]): boolean {
  const deciding = rules.findLast((rule) => {
    // On Windows a rule has a slash before its drive.
    const folder = rule.replace(/^!?(?:\/(?=[a-z]:))?|\*$/gi, '');
    return rule.endsWith('*') ? isWithin(host, folder, cwd) : samePath(host, folder, cwd);
  });
  return deciding?.startsWith('!') ?? false;
}

function whyUnused(
  { host, cwd, extensions }: LaunchContext,
  manifest: JsonNode | undefined,
  enablement: JsonNode | undefined,
): Exclusion | undefined {
  const name = stringOf(nodeAt(manifest, 'name'));
  if (!name || !stringOf(nodeAt(manifest, 'version'))) {
    return commonFault(
      `the extension needs a ${MANIFEST} with a name and a version`,
      manifest?.path,
    );
  }
  if (extensions) {
    const isChosen = extensions.some((each) => each.toLowerCase() === name.toLowerCase());
    return isChosen ? undefined : byDesign('the option extensions leaves it out');
  }
  return isSwitchedOff(host, cwd, stringsOf(nodeAt(enablement, name, 'overrides')))
    ? byDesign('its extension is disabled in this folder')
    : undefined;
}

/** A linked extension's files stay where they were written. */
function contentsOf(host: Host, installed: string): string {
  const record = readObject(host, host.path.join(installed, '.gemini-extension-install.json'), []);
  const isLinked = stringOf(nodeAt(record, 'type')) === 'link';
  const source = isLinked && stringOf(nodeAt(record, 'source'));
  const folder = source ? host.path.resolve(installed, source) : installed;
  return mayFollow(host, installed, folder) ? folder : installed;
}

function namesIn(host: Host, manifest: JsonNode | undefined, findings: Finding[]): string[] {
  const setting = nodeAt(manifest, 'contextFileName');
  if (!setting) return [MEMORY_NAME];
  return (setting.items ?? [setting]).flatMap((node) => {
    const name = stringOf(node);
    if (name && !host.path.isAbsolute(name) && !name.split(/[\\/]/).includes('..')) return [name];
    findings.push(
      invalidConfig(node, "contextFileName must name a file in the extension's folder."),
    );
    return [];
  });
}

/** Those that are installed, in use or not. */
export function extensionsOf(context: LaunchContext): Extension[] {
  const { host, userFolder, findings } = context;
  const root = host.path.join(userFolder, 'extensions');
  const enablement = readObject(host, host.path.join(root, 'extension-enablement.json'), findings);
  return host.files
    .list(root)
    .map(({ name }) => host.path.join(root, name))
    .filter((installed) => isFolder(host, installed))
    .map((installed) => {
      const folder = contentsOf(host, installed);
      const manifest = readObject(host, host.path.join(folder, MANIFEST), findings);
      const contextFiles = namesIn(host, manifest, findings)
        .map((name) => host.path.join(folder, name))
        .filter((path) => host.files.stat(path));
      return { folder, contextFiles, exclusion: whyUnused(context, manifest, enablement) };
    });
}
