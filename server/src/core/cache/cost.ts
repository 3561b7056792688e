import type { History } from '../history';
import type { Fingerprinted } from '../history/versions';
import type { Subject } from '../inspect';
import type { Section } from '../model';
import { wrappedText } from '../prompt';
import { remember } from '../text/remember';
import { sum, tokensOf } from '../tokens';
import { providerOf, type Matching, type Provider } from './providers';

/** Tokens, under each way of matching. */
export type Cost = Readonly<Record<Matching, number>>;

export interface ChangeCost {
  /** The cached tokens of the stable part that cannot be reused. */
  readonly lost: Cost;
  /** All of the system prompt that is read at the full price, the volatile part included. */
  readonly reread: Cost;
}

const NOTHING: Cost = { wholeBlock: 0, fromFirstChange: 0 };

export const totalOf = (costs: readonly Cost[]): Cost => ({
  wholeBlock: sum(costs.map(({ wholeBlock }) => wholeBlock)),
  fromFirstChange: sum(costs.map(({ fromFirstChange }) => fromFirstChange)),
});

export const modelOf = ({ choices, discovery }: Subject): string | undefined =>
  choices.cache?.model ?? discovery.caching.model;

export const providerFor = (subject: Subject): Provider => providerOf(modelOf(subject));

/** A prefix of that many tokens, or none if it is too short. Tool schemas come first, and count. */
function cacheable(subject: Subject, tokens: number): number {
  const prefix = tokens + (subject.assembly.estimatedToolTokens ?? 0);
  return prefix >= providerFor(subject).minimumTokens ? tokens : 0;
}

export const cachedTokens = (subject: Subject): number =>
  cacheable(subject, tokensOf(subject).stable);

const knownOf = (section: Section | undefined): string =>
  !section || section.kind === 'builtin' ? JSON.stringify(section ?? '') : wrappedText(section);

/** The tokens that both prompts start with. */
function sharedTokens(before: Subject, after: Subject): number {
  const { withWrapper, count } = tokensOf(before);
  let shared = 0;
  for (const [index, section] of before.assembly.sections.entries()) {
    const [earlier, later] = [knownOf(section), knownOf(after.assembly.sections[index])];
    if (earlier === later) shared += withWrapper(section);
    else if (section.kind === 'builtin') break;
    else {
      let length = 0;
      while (earlier[length] === later[length]) length++;
      return shared + count(earlier.slice(0, length));
    }
  }
  return shared;
}

export function costOfChange(before: Fingerprinted, after: Fingerprinted): ChangeCost {
  if (before.wholePrint === after.wholePrint) return { lost: NOTHING, reread: NOTHING };
  const cached = cachedTokens(before.subject);
  const shared = cacheable(before.subject, sharedTokens(before.subject, after.subject));
  const isMiss = before.stablePrint !== after.stablePrint;
  const { total } = tokensOf(after.subject);
  return {
    lost: isMiss ? { wholeBlock: cached, fromFirstChange: Math.max(0, cached - shared) } : NOTHING,
    reread: {
      wholeBlock: total - (isMiss ? 0 : cached),
      fromFirstChange: Math.max(0, total - shared),
    },
  };
}

const costsFrom = remember<Subject, WeakMap<Subject, ChangeCost>>(() => new WeakMap());

/** Of the change that led to that version. */
export function costAt({ versions }: History, at: number): ChangeCost {
  const [before, after] = [versions[at - 1], versions[at]] as [Fingerprinted, Fingerprinted];
  const known = costsFrom(before.subject);
  const cost = known.get(after.subject) ?? costOfChange(before, after);
  known.set(after.subject, cost);
  return cost;
}

export const lostIn = (history: History, changes: readonly number[]): Cost =>
  totalOf(changes.map((at) => costAt(history, at).lost));
