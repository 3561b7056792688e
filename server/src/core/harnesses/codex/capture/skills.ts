// The list of skills in a real prompt.
import { realPathOf, samePath } from '../../../base/files/paths';
import { memoize } from '../../../base/memoize';
import type { Section } from '../../../model/assembly';
import { capturedSection, sentFile } from '../../../toolkit/captured-parts';
import { DEVELOPER_MESSAGE } from '../builtins';
import type { LaunchContext } from '../launch';
import {
  CATALOGUE,
  ENTRIES_HEADING,
  framed,
  listSkills,
  ROOTS_HEADING,
  type Entry,
  type Frame,
} from '../skills/list';
import type { Skills } from '../skills/load';
import { rootsOf, type Root } from '../skills/search';
import { SKILLS_TAG, type Part } from './parts';

const ROOT_LINE = /^- `(r\d+)` = `(.+)`$/;
const ENTRY_LINE = /^(- .*\(file: )(r\d+(?=\/))?\/?(.+)\)$/;
const BUNDLED_ROOT = /\/skills\/\.system$/;
const PLUGIN_ROOT = /\/plugins\/cache\//;

interface SentEntry {
  readonly line: string;
  /** The line up to the path. */
  readonly lead: string;
  /** Empty where the list has no table of roots. */
  readonly folder: string;
  readonly path: string;
}

interface SentList {
  readonly frame: Frame;
  readonly table: string;
  readonly folders: readonly string[];
  readonly entries: readonly SentEntry[];
}

const isTableLine = (line: string): boolean =>
  line === ROOTS_HEADING || line === ENTRIES_HEADING || ROOT_LINE.test(line);

const parseList = memoize(({ text }: Part): SentList => {
  const inner = text.trimEnd().slice(`<${SKILLS_TAG}>`.length, -`</${SKILLS_TAG}>`.length);
  const lines = inner.replace(/^\n|\n$/g, '').split('\n');
  const isListed = (line: string): boolean => isTableLine(line) || ENTRY_LINE.test(line);
  const start = lines.some(isListed) ? lines.findIndex(isListed) : lines.length;
  const end = Math.max(start, lines.findLastIndex(isListed) + 1);
  const listed = lines.slice(start, end);
  const roots = new Map(
    listed.flatMap((line) => {
      const [, alias, folder] = ROOT_LINE.exec(line) ?? [];
      return folder ? [[alias, folder]] : [];
    }),
  );
  const guide = lines.slice(end).join('\n');
  const about = lines.slice(0, start).join('\n');
  return {
    frame: {
      head: capturedSection(DEVELOPER_MESSAGE, 'About skills', about, {
        opening: `<${SKILLS_TAG}>\n`,
      }),
      guide: guide ? capturedSection(DEVELOPER_MESSAGE, 'How to use skills', guide) : undefined,
    },
    table: listed.filter(isTableLine).join('\n'),
    folders: [...roots.values()],
    entries: listed.flatMap((line) => {
      const [, lead = '', alias, path] = ENTRY_LINE.exec(line) ?? [];
      return path ? { line, lead, folder: roots.get(alias) ?? '', path } : [];
    }),
  };
});

/** Only a real prompt knows the skills that come with Codex or a plugin. */
const isInstalled = (folder: string): boolean =>
  BUNDLED_ROOT.test(folder) || PLUGIN_ROOT.test(folder);

const installedEntry = (line: string, folder: string): Section =>
  capturedSection(DEVELOPER_MESSAGE, nameIn(line), line, {
    catalogue: BUNDLED_ROOT.test(folder) ? 'Bundled skills' : 'Plugin skills',
  });

const nameIn = (line: string): string => line.slice(2, line.indexOf(': '));

const isAt = ({ host }: LaunchContext, root: Root, folder: string): boolean =>
  samePath(host, realPathOf(host, root.folder), folder);

/** Today's skills among the installed ones, whose roots may have other numbers by now. */
export function skillsToday(
  context: LaunchContext,
  skills: Skills,
  part: Part,
): readonly Section[] {
  const { frame, folders, entries } = parseList(part);
  const bundled = folders.find((folder) => BUNDLED_ROOT.test(folder));
  const roots = skills.roots.filter(({ scope }) => scope !== 'Bundled' || bundled);
  const installed = new Map([[bundled, roots.find(({ scope }) => scope === 'Bundled')]]);
  for (const folder of skills.isListed ? folders.filter((each) => PLUGIN_ROOT.test(each)) : []) {
    const root: Root = { folder, scope: 'User' };
    const next = roots.findIndex(({ isAfterPlugins }) => isAfterPlugins);
    roots.splice(next === -1 ? roots.length : next, 0, root);
    installed.set(folder, root);
  }
  const known = entries.flatMap(({ lead, folder, path }): Entry | [] => {
    const root = installed.get(folder);
    if (!root) return [];
    const line = `${lead}r${roots.indexOf(root)}/${path})`;
    return { root, name: nameIn(line), path, part: installedEntry(line, folder) };
  });
  return listSkills(context.host, { ...skills, roots }, frame, known)?.sections ?? [];
}

export function skillsAsSent(context: LaunchContext, part: Part): Section[] {
  const { frame, table, entries } = parseList(part);
  const roots = rootsOf(context);
  const sections = entries.map(({ line, folder, path }) => {
    if (isInstalled(folder)) return installedEntry(line, folder);
    const spelling = roots.find((root) => isAt(context, root, folder))?.folder ?? folder;
    const file = context.host.path.resolve(spelling || '/', path);
    return sentFile(DEVELOPER_MESSAGE, file, line, { catalogue: CATALOGUE });
  });
  return framed(frame, table, sections);
}
