// The catalogue of a captured prompt lists the user's skills among those that come with the harness.
import { capturedText, formerFile, marker } from '../../../analysis/captures/sections';
import { isWithin, realPathOf, resolveUserPath } from '../../../base/files/paths';
import type { Host } from '../../../base/files/host';
import type { FileSection, Section, Zone } from '../../../model/assembly';
import { textOf } from '../../../base/text/traced';
import { unescapeXml } from '../../../toolkit/xml';
import { CLOSING, OPENING, OWN_SKILLS } from '../skills/catalogue';
import { entryOf, type Entry, type Head } from './head';

/** Gives the path of a captured entry's file if it is one of the user's skills. */
export type OwnPath = (entry: Entry) => string | undefined;

/** `workspace` is the folder as the capture spells it, and `roots` are today's. */
export function ownPaths(host: Host, roots: readonly string[], workspace = ''): OwnPath {
  const folders = roots.flatMap((root) => [root, realPathOf(host, root)]);
  // On another machine, the home folder that `~` stands for is some start of the workspace's path.
  const isInWorkspace = (location: string): boolean => {
    const folder = /^~?(.*?)\/(?:\.agents\/)?skills\//.exec(location.replaceAll('\\', '/'))?.[1];
    return !!folder && workspace.replaceAll('\\', '/').endsWith(folder);
  };
  return (entry) => {
    const location = unescapeXml(entry.location);
    const path = resolveUserPath(host, host.home, location);
    const isOwn = isInWorkspace(location) || folders.some((each) => isWithin(host, each, path));
    return isOwn ? path : undefined;
  };
}

const bundledSection = (zone: Zone, { name, text }: Entry): Section => ({
  ...capturedText(zone, unescapeXml(name), text),
  catalogue: 'Bundled skills',
});

function enclosed({ before, after }: Head, zone: Zone, entries: readonly Section[]): Section[] {
  return [
    ...before,
    marker(zone, OPENING.trim()),
    ...entries,
    marker(zone, CLOSING.trim()),
    ...after,
  ];
}

/** The head with today's skills in place of the user's former ones. A skill of theirs wins a name. */
export function headWithSkills(
  head: Head,
  zone: Zone,
  bundled: readonly Entry[],
  today: readonly FileSection[],
): Section[] {
  const entries = new Map<string, Section>([
    ...bundled.map((entry) => [entry.name, bundledSection(zone, entry)] as const),
    ...today.map(
      (section) =>
        [entryOf(textOf(section.body)).name, { ...section, opening: '', closing: '' }] as const,
    ),
  ]);
  if (entries.size === 0) {
    const isIntroduction = !!head.entries && head.before.at(-1)?.title.startsWith('Skills');
    return [...head.before.slice(0, isIntroduction ? -1 : undefined), ...head.after];
  }
  const inOrder =
    today.length === 0
      ? [...entries]
      : [...entries].sort(([a], [b]) => unescapeXml(a).localeCompare(unescapeXml(b), 'en'));
  return enclosed(
    head,
    zone,
    inOrder.map(([, section]) => section),
  );
}

export function formerHead(head: Head, zone: Zone, ownPath: OwnPath): Section[] {
  if (!head.entries) return [...head.before];
  const entries = head.entries.map((entry) => {
    const path = ownPath(entry);
    return path === undefined
      ? bundledSection(zone, entry)
      : formerFile({ zone, path, opening: '', closing: '', catalogue: OWN_SKILLS }, entry.text);
  });
  return enclosed(head, zone, entries);
}
