import type { Subject } from '../../inspect';
import type { Location, Section, Zone } from '../../model';
import { catalogueOf, isOwn, withCataloguesGathered, zonesIn } from '../../prompt';
import { fileAt } from '../../sent';
import { formatNumber, percent } from '../../text/wording';
import { isUnsized, sum, tokensOf } from '../../tokens';
import { extentIn, ZONE_NAMES } from '../sizes';
import type { Bar, Locate, Slice } from './shape';

type Group = [Section, ...Section[]];

const isEstimated = (section: Section): boolean => section.kind === 'builtin';

/** The size of some sections in tokens, and how sure that is: "340", "~5,500", "≥900" or "?". */
export function figureOf(subject: Subject, sections: readonly Section[]): string {
  const tokens = sum(sections.map(tokensOf(subject).withWrapper));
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

function titleOf({ assembly }: Subject, section: Section): string {
  if (section.kind !== 'file') return catalogueOf(section) ?? section.title;
  return section.catalogue ?? fileAt(assembly, section.path)?.title ?? section.path;
}

function sourceOf(subject: Subject, section: Section): Location | undefined {
  if (section.kind !== 'file') {
    const origin = section.kind === 'text' ? section.origin : undefined;
    return origin && subject.host.files.stat(origin.path) && origin;
  }
  const file = fileAt(subject.assembly, section.path);
  if (!file?.source) return undefined;
  const { start } = extentIn(subject, file, section.zone);
  return { path: file.path, span: { start, end: start } };
}

function sliceOf<Place>(subject: Subject, group: Group, locate: Locate<Place>): Slice<Place> {
  const { assembly, harness } = subject;
  const { withWrapper, total, isPartial } = tokensOf(subject);
  const [first] = group;
  const titles = [first, group.at(-1) ?? first].map((section) => titleOf(subject, section));
  const label = [...new Set(titles)].join(' … ');
  const tokens = sum(group.map(withWrapper));
  const figure = figureOf(subject, group);
  const files = group.flatMap(
    (each) => (each.kind === 'file' && fileAt(assembly, each.path)) || [],
  );
  const isCut = files.some(({ status }) => status === 'truncated');
  const source = sourceOf(subject, first);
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
export function barOf<Place>(subject: Subject, locate: Locate<Place>): Bar<Place> {
  const { assembly, discovery } = subject;
  const zoneOf = (zone: Zone): Bar<Place>['zones'][number] => {
    const sections = withCataloguesGathered(assembly).sections.filter(
      (section) => section.zone === zone,
    );
    return {
      zone,
      label: ZONE_NAMES[zone],
      description: discovery.caching.zones[zone] ?? '',
      tokens: tokensOf(subject)[zone],
      figure: figureOf(subject, sections),
      slices: groupsOf(sections).map((group) => sliceOf(subject, group, locate)),
    };
  };
  const origin = assembly.boundary?.origin;
  const setter = origin && fileAt(assembly, origin.path)?.title;
  return {
    zones: zonesIn(assembly).map(zoneOf),
    boundary: assembly.boundary && {
      key: 'boundary',
      label: 'cache boundary',
      description: `Cache boundary, set by ${setter ?? subject.harness.name}`,
      place: origin && locate(origin),
    },
  };
}
