import type { ResolvedPrompt } from '../../contract/harness';
import type { Location } from '../../base/text/spans';
import type { Section, Zone } from '../../model/assembly';
import { catalogueOf, isOwn, withCataloguesGathered, zonesIn } from '../../model/render';
import { fileAt } from '../../model/queries';
import { formatNumber, percent } from '../../base/text/wording';
import { isUnsized, tokensOf } from '../../analysis/tokens';
import { sum } from '../../base/sum';
import { extentIn, ZONE_NAMES } from '../sizes';
import type { Bar, Locate, Slice } from './shape';

type Group = [Section, ...Section[]];

const isEstimated = (section: Section): boolean => section.kind === 'builtin';

/** The size of some sections in tokens, and how sure that is: "340", "~5,500", "≥900" or "?". */
export function figureOf(prompt: ResolvedPrompt, sections: readonly Section[]): string {
  const tokens = sum(sections.map(tokensOf(prompt).withWrapper));
  if (sections.some(isUnsized)) return tokens > 0 ? `≥${formatNumber(tokens)}` : '?';
  return `${sections.some(isEstimated) ? '~' : ''}${formatNumber(tokens)}`;
}

/** A catalogue is one slice, and so are neighbours of unknown size. */
function groupsOf(sections: readonly Section[]): Group[] {
  const groups: Group[] = [];
  for (const section of sections) {
    const last = groups.at(-1);
    const catalogue = catalogueOf(section);
    const continues =
      last &&
      (catalogue ? catalogue === catalogueOf(last[0]) : isUnsized(section) && isUnsized(last[0]));
    if (continues) last.push(section);
    else groups.push([section]);
  }
  return groups;
}

function titleOf({ assembly }: ResolvedPrompt, section: Section): string {
  if (section.kind !== 'file') return catalogueOf(section) ?? section.title;
  return section.catalogue ?? fileAt(assembly, section.path)?.title ?? section.path;
}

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
  const { withWrapper, total, isPartial } = tokensOf(prompt);
  const [first] = group;
  const titles = [first, group.at(-1) ?? first].map((section) => titleOf(prompt, section));
  const label = [...new Set(titles)].join(' … ');
  const tokens = sum(group.map(withWrapper));
  const figure = figureOf(prompt, group);
  const files = group.flatMap(
    (each) => (each.kind === 'file' && fileAt(assembly, each.path)) || [],
  );
  const isCut = files.some(({ status }) => status === 'truncated');
  const source = sourceOf(prompt, first);
  const facts = [
    isOwn(assembly, first) ? 'yours' : `built into ${harness.name}`,
    isUnsized(first)
      ? 'size unknown'
      : `${figure} tokens${first.kind !== 'builtin' && first.opening ? ' with its wrapper' : ''}`,
    !isUnsized(first) && `${percent(tokens, total)} of the ${isPartial ? 'known ' : ''}prompt`,
    isCut && 'cut',
    files[0]?.status === 'missing' && 'only a marker is sent',
  ];
  return {
    key: label,
    label,
    description: `${label}: ${facts.filter(Boolean).join(', ')}`,
    place: source && locate(source),
    tokens,
    figure,
    isOwn: isOwn(assembly, first),
    certainty: isUnsized(first) ? 'unknown' : isEstimated(first) ? 'estimate' : 'exact',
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
      figure: figureOf(prompt, sections),
      slices: groupsOf(sections).map((group) => sliceOf(prompt, group, locate)),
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
