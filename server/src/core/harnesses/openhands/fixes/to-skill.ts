import { displayPath, mayFollow, NOT_FOLLOWED } from '../../../base/files/paths';
import { labelled } from '../../../analysis/fixes/excerpt';
import { parentOf } from '../../../analysis/fixes/labels';
import { type Excerpt, disabledFix, insertion, type FileEdit, type Fix } from '../../../model/fix';
import { BROKEN_PROJECT_FILE, setOptions } from '../../../analysis/fixes/project-edits';
import { isRead, simulate } from '../../../analysis/fixes/proof';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { Assembly } from '../../../model/assembly';
import { redact } from '../../../base/syntax/secrets';
import { fileAt } from '../../../model/queries';
import { lineEndOf, linesOf } from '../../../base/text/lines';
import { outlineOf } from '../../../base/syntax/markdown/outline';
import { FILE_START, textAt } from '../../../base/text/spans';
import { abbreviate } from '../../../base/syntax/abbreviate';
import { countOf } from '../../../base/text/wording';
import type { Settings } from '../settings';
import { combined, removalOf } from './edits';
import { firstFree, tradeOffOfLeaving } from './places';

const TURN = 'Turn into a skill';
const MAX_WORDS = 5;
const MAX_STEM_LENGTH = 50;
const MAX_TOPIC_LENGTH = 200;

/** A short line costs less where it is than its entry in the catalogue would. */
export function isWorthASkill({ source, units }: Excerpt): boolean {
  const text = units
    .map((unit) => textAt(source.text, unit))
    .join('')
    .trim();
  return text.includes('\n') || text.length > MAX_TOPIC_LENGTH;
}

/** The heading that the text starts with or stands under, or else its first line. */
function topicOf({ source, units: [first = FILE_START] }: Excerpt): string {
  const lines = linesOf(source);
  const heading =
    outlineOf(source).headings.find(({ start }) => start === first.start) ??
    parentOf(source, first);
  const words = heading?.title || lines.textOf(lines.lineAt(first.start));
  return abbreviate(
    redact(words)
      .replace(/^\s*(?:[-*+>]|\d+[.)])\s+/, '')
      .trim(),
    MAX_TOPIC_LENGTH,
  );
}

/** A skill's name may have only ASCII letters, digits and hyphens. */
function stemOf(topic: string): string {
  const plain = topic.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = plain.match(/[a-z\d]+/g) ?? ['procedure'];
  return words.slice(0, MAX_WORDS).join('-').slice(0, MAX_STEM_LENGTH).replace(/-$/, '');
}

/** Why the catalogue would not have the new skill, or would lose another for it. */
function whyNotListed(
  before: Assembly,
  after: Assembly,
  path: string,
  from: string,
): string | undefined {
  const skill = fileAt(after, path);
  if (skill?.role !== 'listed' || !isRead(skill)) {
    return `The skill would not be listed: ${skill?.exclusion?.reason ?? 'OpenHands would not find it'}.`;
  }
  const lost = before.files.find(
    (file) => file.path !== from && isRead(file) && !isRead(fileAt(after, file.path)),
  );
  return lost && `${lost.title} would no longer be loaded.`;
}

/** Moves text of the static block to a new SKILL.md, which costs one catalogue entry until used. */
export function turnIntoSkill(
  prompt: ResolvedPrompt,
  settings: Settings,
  excerpt: Excerpt,
  fromOption?: FileEdit,
): Fix {
  const { host, workspace, assembly } = prompt;
  const parent = host.path.join(settings.workingDir, '.agents', 'skills');
  const shown = (path: string): string => displayPath(host, workspace.folder, path);
  for (const folder of [host.path.dirname(parent), parent]) {
    if ((host.files.stat(folder)?.kind ?? 'folder') !== 'folder') {
      return disabledFix(TURN, `${shown(folder)} is not a folder.`);
    }
    if (!mayFollow(host, folder, folder)) {
      return disabledFix(TURN, `${shown(folder)} cannot take it: ${NOT_FOLLOWED}.`);
    }
  }
  const optionChanges = settings.loads.project
    ? []
    : [setOptions(prompt, { load_project_skills: true })];
  if (!optionChanges.every((change) => change !== undefined))
    return disabledFix(TURN, BROKEN_PROJECT_FILE);

  const topic = topicOf(excerpt);
  const name = firstFree(
    (number) => stemOf(topic) + number,
    (candidate) => host.files.stat(host.path.join(parent, candidate)) !== undefined,
  );
  const path = host.path.join(parent, name, 'SKILL.md');
  const from = fromOption ?? removalOf(excerpt, { host, path });
  const lineEnd = lineEndOf(excerpt.source.text);
  // Quoted, since YAML 1.1 takes "on" or "404" for something other than text.
  const fields = [`name: "${name}"`, `description: ${JSON.stringify(`Instructions on: ${topic}`)}`];
  const text = ['---', ...fields, '---', '', labelled(excerpt, lineEnd, { host, path })].join(
    lineEnd,
  );
  const changes = [
    { path, edits: [insertion(0, text)] },
    ...(optionChanges[0] ? combined(optionChanges[0], from) : [from]),
  ];

  const after = simulate(prompt, changes).outcomes[0]?.after as Assembly;
  const fault = whyNotListed(assembly, after, path, excerpt.file.path);
  if (fault) return disabledFix(TURN, fault);
  const gained = after.files.filter(
    (file) => file.path !== path && isRead(file) && !isRead(fileAt(assembly, file.path)),
  );
  const others = gained.length > 0 ? `, which loads ${countOf(gained.length, 'other files')}` : '';
  const effects = [
    optionChanges.length > 0 && `turns on load_project_skills${others}`,
    tradeOffOfLeaving(host, excerpt.file),
  ].filter(Boolean);
  const aside = effects.length > 0 ? ` (${effects.join('; ')})` : '';
  return { title: `${TURN}, in ${shown(path)}${aside}`, changes };
}
