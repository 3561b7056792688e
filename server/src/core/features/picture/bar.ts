import type { ResolvedPrompt } from '../../contract/harness';
import type { Location } from '../../base/text/spans';
import type { Section, Zone } from '../../model/assembly';
import { catalogueOf, isOwn, withCataloguesGathered, zonesIn } from '../../model/render';
import { fileAt } from '../../model/queries';
import { listOf } from '../../base/text/wording';
import { isUnsized, tokensOf } from '../../analysis/tokens';
import { describeFigure, figureOf, formatFigure, sectionName, zoneFigure } from '../figures';
import { extentIn, ZONE_NAMES } from '../sizes';
import type { Bar, Locate, Slice } from './shape';

type Group = [Section, ...Section[]];

const MAX_NAMED = 4;

/** A catalogue of the user's is one slice, and so is a stretch of the harness's own text. */
function groupsOf({ assembly }: ResolvedPrompt, sections: readonly Section[]): Group[] {
  const keyOf = (section: Section): string | Section =>
    isOwn(assembly, section) ? (catalogueOf(section) ?? section) : `built in ${isUnsized(section)}`;
  const groups: Group[] = [];
  for (const section of sections) {
    const last = groups.at(-1);
    if (last && keyOf(last[0]) === keyOf(section)) last.push(section);
    else groups.push([section]);
  }
  return groups;
}

const titleOf = ({ assembly }: ResolvedPrompt, section: Section): string | undefined =>
  sectionName(section) ??
  (section.kind === 'file' ? fileAt(assembly, section.path)?.title : undefined);

function sourceOf(prompt: ResolvedPrompt, section: Section): Location | undefined {
  if (section.kind !== 'file') {
    const origin = section.kind === 'text' ? section.origin : undefined;
    return origin && prompt.host.files.stat(origin.path) && origin;
  }
  const file = fileAt(prompt.assembly, section.path);
  if (!file?.source) return undefined;
  const { start } = extentIn(prompt, file, section.zone);
  return { path: file.path, span: { start, end: start } };
}

function sliceOf<Place>(prompt: ResolvedPrompt, group: Group, locate: Locate<Place>): Slice<Place> {
  const { assembly, harness } = prompt;
  const [first] = group;
  const titles = [...new Set(group.flatMap((section) => titleOf(prompt, section) ?? []))];
  const isYours = isOwn(assembly, first);
  const label = isYours ? titles.join() : 'Built in';
  const figure = figureOf(prompt, group);
  const files = group.flatMap(
    (each) => (each.kind === 'file' && fileAt(assembly, each.path)) || [],
  );
  const isCut = files.some(({ status }) => status === 'truncated');
  const source = sourceOf(prompt, first);
  const facts = [
    describeFigure(figure),
    isYours ? 'yours' : `${harness.name}'s ${listOf(titles, MAX_NAMED) || 'tags'}`,
    isCut && 'cut',
    files[0]?.status === 'missing' && 'only a marker is sent',
  ];
  return {
    key: titles[0] ?? label,
    label,
    description: `${label}: ${facts.filter(Boolean).join(', ')}`,
    place: source && locate(source),
    tokens: figure.tokens,
    figure: formatFigure(figure),
    isOwn: isYours,
    certainty: isUnsized(first)
      ? 'unknown'
      : group.some(({ kind }) => kind === 'builtin')
        ? 'estimate'
        : 'exact',
    isCut,
  };
}

/** The whole prompt from its first token to its last. */
export function barOf<Place>(prompt: ResolvedPrompt, locate: Locate<Place>): Bar<Place> {
  const { assembly, discovery } = prompt;
  const zoneOf = (zone: Zone): Bar<Place>['zones'][number] => {
    const sections = withCataloguesGathered(assembly).sections.filter(
      (section) => section.zone === zone,
    );
    return {
      zone,
      label: ZONE_NAMES[zone],
      description: discovery.caching.zones[zone] ?? '',
      tokens: tokensOf(prompt)[zone],
      figure: formatFigure(zoneFigure(prompt, zone)),
      slices: groupsOf(prompt, sections).map((group) => sliceOf(prompt, group, locate)),
    };
  };
  const origin = assembly.boundary?.origin;
  const setter = origin && fileAt(assembly, origin.path)?.title;
  return {
    zones: zonesIn(assembly).map(zoneOf),
    boundary: assembly.boundary && {
      key: 'boundary',
      label: 'cache boundary',
      description: `Cache boundary, set by ${setter ?? prompt.harness.name}`,
      place: origin && locate(origin),
    },
  };
}
