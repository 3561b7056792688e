import { byDesign } from '../../exclusion';
import { mayFollow } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import { invalidConfig, type Finding } from '../../finding';
import { MAX_FILES, type Host, type SourceText } from '../../host';
import type { Section, Zone } from '../../model';
import { fromSource } from '../../text/traced';
import { listOf } from '../../text/wording';
import { builtin } from './builtins';
import type { Context, Unsent } from './context';
import { trimmed } from './document';
import { headerOf } from './header';
import { frontMatterOf, type Sent } from './input-files';
import { foldersUpToGitRoot, OWN_FOLDER } from './locations';

const DEFAULT_STYLE = 'default';
const BUILT_IN_STYLES = ['Explanatory', 'Learning'];
const STYLES_NAMED = 8;
const NOTES = ['output style'];

export interface OutputStyle {
  readonly name: string;
  /** Empty for the default style. Where it lands depends on the model. */
  sectionsIn(zone: Zone, message: string): (Section | Sent)[];
  readonly unsent: readonly Unsent[];
  readonly findings: readonly Finding[];
}

interface StyleFile {
  readonly name: string;
  readonly path: string;
  readonly source: SourceText;
}

function stylesIn(host: Host, ownFolder: string): StyleFile[] {
  const folder = host.path.join(ownFolder, 'output-styles');
  const items = mayFollow(host, folder, folder) ? host.files.list(folder) : [];
  return items.slice(0, MAX_FILES).flatMap((item) => {
    const path = host.path.join(folder, item.name);
    const source = item.name.endsWith('.md') ? readIfPossible(host, path) : undefined;
    if (!source) return [];
    const name = headerOf(source).fields.get('name')?.value;
    return { path, source, name: (typeof name === 'string' && name) || item.name.slice(0, -3) };
  });
}

/** Its comments are sent, and its references are not followed. */
const styleSection = ({ name, path, source }: StyleFile, zone: Zone, message: string): Sent => ({
  kind: 'file',
  zone,
  message,
  path,
  source,
  opening: `# Output Style: ${name}\n`,
  body: trimmed(
    fromSource(source.text, { start: headerOf(source).bodyStart, end: source.text.length }),
  ),
  closing: '',
  causes: [frontMatterOf(source)],
  notes: NOTES,
});

/** The nearest style of a name wins, and the user's comes last. */
export function resolveOutputStyle({ host, invocation, settings }: Context): OutputStyle {
  const { cwd, userRoot, sources } = invocation;
  const asked = settings.outputStyle;
  const name = asked?.value || DEFAULT_STYLE;
  const projectFolders = sources.includes('project') ? foldersUpToGitRoot(host, cwd) : [];
  const styles = [
    ...projectFolders.map((folder) => host.path.join(folder, OWN_FOLDER)),
    ...(sources.includes('user') ? [userRoot] : []),
  ].flatMap((folder) => stylesIn(host, folder));
  const chosen = styles.find((style) => style.name === name);
  const unsent = styles.map(({ path, source, name: own }): Unsent => {
    const reason =
      own === name ? 'another style of this name comes first' : `the output style is not "${own}"`;
    return { path, source, exclusion: byDesign(reason), notes: NOTES };
  });

  const found = { name, unsent, findings: [] };
  if (chosen)
    return { ...found, sectionsIn: (zone, message) => [styleSection(chosen, zone, message)] };
  if (BUILT_IN_STYLES.includes(name)) {
    const title = `Output Style: ${name}`;
    return {
      ...found,
      sectionsIn: (zone, message) => [builtin(zone, title, undefined, { message })],
    };
  }
  const plain = { ...found, name: DEFAULT_STYLE, sectionsIn: () => [] };
  if (!asked || name === DEFAULT_STYLE) return plain;
  const known = new Set([DEFAULT_STYLE, ...BUILT_IN_STYLES, ...styles.map((style) => style.name)]);
  const message = `The output style "${name}" is none of ${listOf([...known], STYLES_NAMED)}. Unless a plugin or a newer release supplies it, none is sent.`;
  return { ...plain, findings: [{ ...invalidConfig(asked.origin, message), severity: 'warning' }] };
}
