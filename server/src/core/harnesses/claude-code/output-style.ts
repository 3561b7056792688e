import type { Section } from '../../model/assembly';
import { invalidConfig } from '../../model/finding';
import { foldersUpTo } from '../../toolkit/detection';
import { withoutImports, type SourceFile } from '../../toolkit/imports';
import { filePart, type FileUse, type PromptFragment } from '../../toolkit/input-files';
import { chooseStyle, DEFAULT_STYLE, listOfStyles, stylesIn } from '../../toolkit/output-styles';
import { builtinSection, trimmed, type Placement } from '../../toolkit/sections';
import { frontMatterOf, headerOf } from './header';
import type { LaunchContext } from './launch';
import { OWN_FOLDER } from './locations';

export const BUILT_IN_STYLES = ['Explanatory', 'Learning'];

export interface OutputStyle {
  /** The one in effect. */
  readonly name: string;
  /** Absent for the default style and the built-in ones. */
  readonly file?: SourceFile & FileUse;
  readonly unsent: readonly FileUse[];
}

/** The nearest style of a name wins, and the user's comes last. */
export function resolveOutputStyle(context: LaunchContext): OutputStyle {
  const { host, cwd, userRoot, sources, settings, findings } = context;
  const asked = settings.outputStyle;
  const name = asked?.value || DEFAULT_STYLE;
  const projectFolders = sources.includes('project') ? foldersUpTo(host, cwd, ['.git']) : [];
  const styles = [
    ...projectFolders.map((folder) => host.path.join(folder, OWN_FOLDER)),
    ...(sources.includes('user') ? [userRoot] : []),
  ]
    .flatMap((folder) => stylesIn(host, folder, headerOf))
    .flatMap((style) => (style.source ? { ...style, notes: ['output style'] } : []));
  const { chosen, unsent } = chooseStyle(styles, name);
  if (chosen || !asked || [DEFAULT_STYLE, ...BUILT_IN_STYLES].includes(name))
    return { name, file: chosen, unsent };
  const message = `The output style "${name}" is none of ${listOfStyles(styles, BUILT_IN_STYLES)}. Unless a plugin or a newer release supplies it, none is sent.`;
  findings.push({ ...invalidConfig(asked.origin, message), severity: 'warning' });
  return { name: DEFAULT_STYLE, unsent };
}

/** A style's comments are sent, and its imports are not followed. */
export function stylePart(
  { name, file }: OutputStyle,
  place: Placement,
): PromptFragment | Section | undefined {
  const title = `Output Style: ${name}`;
  if (!file) return name === DEFAULT_STYLE ? undefined : builtinSection(place, title);
  const { body } = withoutImports(file, headerOf(file.source).bodyStart);
  const use = { ...file, causes: [frontMatterOf(file.source)] };
  return filePart(place, use, trimmed(body), { opening: `# ${title}\n` });
}
