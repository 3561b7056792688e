import { listInside } from '../../files/paths';
import { readText } from '../../files/read-text';
import type { Finding } from '../../finding';
import { MAX_FILES, type Host, type SourceText } from '../../host';
import { listOf } from '../../text/wording';
import type { Scope } from './candidates';
import { headerFindings, headerOf } from './header';
import type { Invocation } from './invocation';
import { loadVerbatim, type Loaded, type Unloaded } from './load';
import type { Settings } from './settings';

const DEFAULT_STYLE = 'default';
const STYLES_NAMED = 8;

export interface OutputStyle {
  /** The one in effect. */
  readonly name: string;
  /** Absent for the default style. */
  readonly loaded?: Loaded;
  readonly unloaded: readonly Unloaded[];
  readonly findings: readonly Finding[];
}

interface StyleFile {
  readonly name: string;
  readonly path: string;
  readonly scope: Scope;
  readonly source?: SourceText;
  readonly error?: string;
}

function stylesIn(host: Host, ownFolder: string, scope: Scope): StyleFile[] {
  const folder = host.path.join(ownFolder, 'output-styles');
  const items = listInside(host, folder);
  return items.slice(0, MAX_FILES).flatMap((item): StyleFile | [] => {
    const path = host.path.join(folder, item.name);
    const read = item.name.endsWith('.md') ? readText(host, path) : undefined;
    if (!read) return [];
    const file = { name: host.path.basename(path, '.md'), path, scope };
    if ('error' in read) return { ...file, error: read.error };
    const name = headerOf(read).fields.get('name')?.value;
    return { ...file, source: read, name: typeof name === 'string' && name ? name : file.name };
  });
}

/** A project's style beats the user's of the same name. */
export function resolveOutputStyle(
  host: Host,
  { cwd, userRoot, folderName, sources, outputStyle }: Invocation,
  settings: Settings,
): OutputStyle {
  const asked = outputStyle ?? settings.outputStyle;
  const name = asked?.value || DEFAULT_STYLE;
  const projectFolder = host.path.join(cwd, folderName);
  const styles = [
    ...(sources.includes('project') ? stylesIn(host, projectFolder, 'Project') : []),
    ...(sources.includes('user') ? stylesIn(host, userRoot, 'User') : []),
  ];
  const chosen = styles.find((style) => style.name === name && style.source);
  const unloaded = styles
    .filter((style) => style !== chosen)
    .map(({ path, source, scope, error, name: own }): Unloaded => {
      const reason =
        own === name
          ? 'another style of this name comes first'
          : `the output style is not "${own}"`;
      const exclusion = { reason: error ?? reason, isFault: own === name && error !== undefined };
      return { path, source, exclusion, notes: [scope, 'output style'] };
    });

  if (chosen?.source) {
    const { path, source, scope } = chosen;
    const loaded = loadVerbatim(path, source, [scope, 'output style'], headerOf(source).bodyStart);
    return { name, loaded, unloaded, findings: headerFindings(path, source) };
  }
  if (!asked || name === DEFAULT_STYLE) return { name, unloaded, findings: [] };
  const known = new Set([
    DEFAULT_STYLE,
    ...styles.flatMap((each) => (each.source ? each.name : [])),
  ]);
  const message = `There is no output style "${name}", only ${listOf([...known], STYLES_NAMED)}. Unless a plugin supplies it, Qoder uses the default.`;
  const unknown: Finding = {
    code: 'invalid-config',
    severity: 'warning',
    ...asked.origin,
    message,
  };
  return { name: DEFAULT_STYLE, unloaded, findings: [unknown] };
}
