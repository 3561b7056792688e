// The subagents that Claude Code knows, and why it drops a file that was meant as one.
import { memoize } from '../../../base/memoize';
import { isBlank } from '../../../base/text/lines';
import type { SourceText } from '../../../base/text/source';
import { trimSpan } from '../../../base/text/spans';
import { listOf } from '../../../base/text/wording';
import { UserConfigError } from '../../../config/user-config-error';
import type { Exclusion } from '../../../model/assembly';
import { byDesign, commonFault, fault } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import { ABOUT_THE_FOLDER } from '../../../toolkit/skills-folder';
import { firstOfEachName, unlisted, type WrittenText } from '../../../toolkit/skills-list';
import { headerOf } from '../header';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { faultsIn, whyKeysAreLost } from '../skills/faults';
import { withoutTwins } from '../skills/load';
import { byName, placesOf } from '../skills/places';
import { filesIn, type Found } from '../skills/search';
import { BUILT_IN_SUBAGENTS, type BuiltInSubagent } from './built-in';

const MAX_NAMED = 12;

export type Subagent = Found | BuiltInSubagent;

export interface Subagents {
  /** In the order of the list. */
  readonly all: readonly Subagent[];
  readonly unsent: readonly FileUse[];
}

/** A number or a list will not do. */
export function stringField(source: SourceText, key: string): WrittenText | undefined {
  const { value, span } = headerOf(source).fields.get(key) ?? {};
  return typeof value === 'string' && value && span
    ? { text: value, span: trimSpan(source.text, span) }
    : undefined;
}

const whyUnusable = memoize((source: SourceText): Exclusion | undefined => {
  const flaw = whyKeysAreLost(source);
  if (flaw) return { ...fault(flaw.cause), span: flaw.span };
  const name = stringField(source, 'name');
  if (!name || !stringField(source, 'description')) {
    return commonFault(`${NAME} drops a subagent whose front matter lacks a name or a description`);
  }
  return /^-|:/.test(name.text)
    ? { ...fault('its name starts with a dash or has a colon'), span: name.span }
    : undefined;
});

/** Notes on the subagents, or text that they share, are often kept among them. */
function isDocument({ host }: LaunchContext, { path, source, place }: Found): boolean {
  const { fields } = headerOf(source);
  const top = source.text.slice(0, 1000);
  if (fields.has('name') || /^(?:name|tools):/m.test(top)) return false;
  if (ABOUT_THE_FOLDER.test(host.path.basename(path)) || isBlank(source.text)) return true;
  return host.path.dirname(path) !== place.path && !fields.has('description');
}

/** The file's name means nothing, unless a plugin's has no other. */
function withOwnName(found: Found): Found {
  const own = stringField(found.source, 'name')?.text;
  if (own === undefined) return found;
  const isPlugins = found.place.plugin !== undefined;
  return { ...found, name: isPlugins ? found.name.replace(/[^:]*$/, () => own) : own };
}

/** The reverse of skills: the project's beat the user's. Within a folder, the last file wins. */
export function loadSubagents(context: LaunchContext): Subagents {
  const { findings, shown, deniedTools } = context;
  const searches = placesOf(context, 'agents')
    .sort((a, b) => Number(b.scope === 'project') - Number(a.scope === 'project'))
    .map((place) => filesIn(context, place, 'subagent'))
    .map(({ found, unsent }) => ({ found: found.toReversed(), unsent }));
  const { found, unsent: unread } = withoutTwins(context, searches);
  const dropped: FileUse[] = [];
  const usable = found.filter((each) => {
    const exclusion = each.place.plugin === undefined && whyUnusable(each.source);
    if (!exclusion) return true;
    const isMeant = !isDocument(context, each);
    dropped.push(unlisted(each, isMeant ? exclusion : byDesign('it defines no subagent')));
    return false;
  });
  const { winners, shadowed } = firstOfEachName(usable.map(withOwnName), ({ name }) => name, shown);
  findings.push(...winners.flatMap(faultsIn));

  const names = new Set(winners.map(({ name }) => name));
  const isDenied = ({ name }: Subagent): boolean =>
    deniedTools.has(`Agent(${name})`) || deniedTools.has(`Task(${name})`);
  const denied = winners
    .filter(isDenied)
    .map((each) => unlisted(each, byDesign(`Agent(${each.name}) is denied`)));
  const all = [...winners, ...BUILT_IN_SUBAGENTS.filter(({ name }) => !names.has(name))].filter(
    (each) => !isDenied(each),
  );
  return {
    // The built-in ones are in order already, and the first comparison is slow.
    all: winners.length > 0 ? all.sort((a, b) => byName(a.name, b.name)) : all,
    unsent: [...denied, ...shadowed, ...dropped, ...unread],
  };
}

export function chooseSubagent({ all }: Subagents, asked: string): Subagent {
  const chosen =
    all.find(({ name }) => name === asked) ??
    all.find(({ name }) => name.toLowerCase() === asked.toLowerCase()) ??
    BUILT_IN_SUBAGENTS.find(({ name }) => name === asked);
  if (chosen) return chosen;
  const names = listOf(
    all.map(({ name }) => name),
    MAX_NAMED,
  );
  throw new UserConfigError(
    ['agent'],
    `${NAME} has no subagent "${asked}" here. It has: ${names}.`,
  );
}
