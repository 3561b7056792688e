// Finds the skills and Claude Code's commands, and reads each one's name and description.
import { readIfPossible } from '../../base/files/read-text';
import { listInside } from '../../base/files/paths';
import { memoize } from '../../base/memoize';
import { byCodePoint, depthFirst } from '../../base/text/order';
import type { SourceText } from '../../base/text/source';
import { formatNumber } from '../../base/text/wording';
import type { Exclusion, FileScope } from '../../model/assembly';
import { byDesign, commonFault, fault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import { commentCut } from '../../toolkit/skills-faults';
import { findSkills } from '../../toolkit/skills-folder';
import {
  firstOfEachName,
  unlisted,
  type Listable,
  type WrittenText,
} from '../../toolkit/skills-list';
import { headerOf, textField } from './front-matter';
import type { LaunchContext } from './launch';
import { NAME } from './locations';
import { whyInvalid, whyMistyped } from './skill-header';

const MAX_DESCRIPTION = 1024;
const LINES_FOR_DESCRIPTION = 3;
const VALID_NAME = /^[a-z\d][\w .:-]{0,63}$/i;
const RULES = { harnessName: NAME, maxDepth: Infinity, readsTop: true, skipsHidden: true };

interface Found extends Listable {
  /** Neighbours with the same origin are sorted together. */
  readonly origin: string;
  /** Its folder's name, or a command's file name. */
  readonly defaultName: string;
  readonly isCommand?: boolean;
}

export interface Skill extends Found {
  readonly name: string;
  readonly description: WrittenText;
}

export interface Skills {
  /** In the order of the list. */
  readonly listed: readonly Skill[];
  readonly unsent: readonly FileUse[];
}

/** Without the key, it is the body's first lines other than headings. */
const descriptionOf = memoize((source: SourceText): WrittenText => {
  const { fields, bodyStart } = headerOf(source);
  const written = textField(source, fields, 'description');
  if (written) return written;
  const lines: string[] = [];
  const span = { start: bodyStart, end: bodyStart };
  for (const { 0: line, index } of source.text.slice(bodyStart).matchAll(/[\S\uFEFF](?:.*\S)?/g)) {
    if (line.startsWith('#')) continue;
    if (lines.length === 0) span.start = bodyStart + index;
    span.end = bodyStart + index + line.length;
    if (lines.push(line) === LINES_FOR_DESCRIPTION) break;
  }
  return { text: lines.join(' ').slice(0, MAX_DESCRIPTION), span };
});

function read(found: Found): Skill | Exclusion {
  const { source, defaultName, isCommand } = found;
  const header = headerOf(source);
  if (header.bodyStart === 0 && !isCommand) return fault('it does not start with front matter');
  const rejection = whyInvalid(header) ?? whyMistyped(header);
  if (rejection) return rejection;
  const { text: name = defaultName, span } = textField(source, header.fields, 'name') ?? {};
  if (!VALID_NAME.test(name)) {
    const form =
      'up to 64 ASCII letters, digits, spaces and "-_.:", starting with a letter or digit';
    return { ...fault(`its name must be ${form}`), span };
  }
  const description = descriptionOf(source);
  const { length } = description.text;
  if (length <= MAX_DESCRIPTION) return { ...found, name: name.replace(/ +/g, '-'), description };
  const sizes = `${formatNumber(length)} characters, and ${NAME} allows ${formatNumber(MAX_DESCRIPTION)}`;
  return { ...fault(`its description has ${sizes}`), span: description.span };
}

function commandsIn({ host }: LaunchContext, folder: string, origin: string): Found[] {
  return listInside(host, folder).flatMap(({ name }) => {
    const path = host.path.join(folder, name);
    const source = name.endsWith('.md') && readIfPossible(host, path);
    const defaultName = host.path.basename(name, '.md');
    return source ? { path, source, scope: 'project', origin, defaultName, isCommand: true } : [];
  });
}

function inListOrder(skills: readonly Skill[]): Skill[] {
  const runs: Skill[][] = [];
  for (const skill of skills) {
    const run = runs.at(-1);
    if (run?.[0]?.origin === skill.origin) run.push(skill);
    else runs.push([skill]);
  }
  return runs.flatMap((run) => run.sort((a, b) => byCodePoint(a.name, b.name)));
}

export function loadSkills(context: LaunchContext): Skills {
  const { host, cwd, chain, userFolder, addedFolders, disabledSkills, shown } = context;
  const unsent: FileUse[] = [];
  const searched = new Set<string>();
  function skillsIn(parent: string, scope: FileScope, origin = parent): Found[] {
    const folder = host.path.join(parent, 'skills');
    if (searched.has(folder)) return [];
    searched.add(folder);
    const { skills, unread } = findSkills(context, folder, { ...RULES, scope });
    unsent.push(...unread);
    const found = skills
      .toSorted((a, b) => depthFirst(host.path.sep)(a.path, b.path))
      .map(({ folderName, ...skill }) => ({ ...skill, origin, defaultName: folderName }));
    const top = found.find(({ path }) => host.path.dirname(path) === folder);
    if (!top) return found;
    const hidden = commonFault(`${shown(top.path)} makes the whole folder one skill`);
    unsent.push(...found.filter((each) => each !== top).map((each) => unlisted(each, hidden)));
    return [top];
  }

  const levelOf = (folder: string): string => (folder === cwd ? 'here' : 'above');
  const found = [
    ...['.github', '.agents', '.claude'].flatMap((name) =>
      chain.flatMap((folder) => skillsIn(host.path.join(folder, name), 'project', levelOf(folder))),
    ),
    ...addedFolders.flatMap((folder) =>
      skillsIn(host.path.join(folder, '.github'), 'project', 'added'),
    ),
    ...skillsIn(userFolder, 'user'),
    ...skillsIn(host.path.join(host.home, '.agents'), 'user'),
    ...chain.flatMap((folder) =>
      commandsIn(
        context,
        host.path.join(folder, '.claude', 'commands'),
        `commands ${levelOf(folder)}`,
      ),
    ),
  ];
  const foreign = commonFault(`${NAME} does not read ~/.claude/skills`);
  for (const skill of skillsIn(host.path.join(host.home, '.claude'), 'user'))
    unsent.push(unlisted(skill, foreign));

  const valid = found.flatMap((each) => {
    const skill = read(each);
    if ('name' in skill) return skill;
    unsent.push(unlisted(each, skill));
    return [];
  });
  const { winners, shadowed } = firstOfEachName(valid, ({ name }) => name, shown);
  const listed = inListOrder(winners).filter((skill) => {
    const reason = disabledSkills.includes(skill.name)
      ? 'the setting disabledSkills names it'
      : headerOf(skill.source).fields.get('disable-model-invocation')?.value &&
        'it has disable-model-invocation, so only you can start it';
    if (typeof reason === 'string') unsent.push(unlisted(skill, byDesign(reason)));
    return !reason;
  });
  context.findings.push(
    ...listed.flatMap((skill) => commentCut(NAME, skill, skill.description.span)),
  );
  return { listed, unsent: [...unsent, ...shadowed] };
}
