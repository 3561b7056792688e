// Finds the keys of a config that look like one that a harness reads, and are not it.
import { memoize } from '../base/memoize';
import type { JsonNode } from '../base/syntax/json';
import { editDistance } from '../base/text/edit-distance';
import { invalidConfig, type Finding, type Severity } from '../model/finding';

/** Shorter names are a letter away from real keys that we do not list, as `model` is from `models`. */
const LETTERS_PER_SLIP = 9;

/** In each key a dot goes one level down, and `*` is any member or item. */
export interface KnownKeys {
  /** Where a name has several places, the usual one comes first. */
  readonly keys: readonly string[];
  /** Last parts of `keys` that mean nothing at any other level. */
  readonly unique?: readonly string[];
  /** Objects whose keys are the user's or a plugin's to choose. */
  readonly freeForm?: readonly string[];
  /** A sentence on what the harness does about a wrong key. */
  readonly outcome: string;
  readonly severity: Severity;
}

const normal = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');

function isNear(written: string, known: string): boolean {
  const [a, b] = [normal(written), normal(known)];
  const slips = Math.min(2, Math.floor(b.length / LETTERS_PER_SLIP));
  return a === b || (Math.abs(a.length - b.length) <= slips && editDistance(a, b) <= slips);
}

/** What is left of each key that leads through this name. */
const below = (keys: readonly string[][], name: string): string[][] =>
  keys.flatMap(([first, ...rest]) => (first === name || first === '*' ? [rest] : []));

function search(root: JsonNode, known: KnownKeys): Finding[] {
  const { keys, unique = [], freeForm = [], outcome, severity } = known;
  const split = (all: readonly string[]): string[][] => all.map((key) => key.split('.'));

  /** `here` is what is left of the known keys, which lead through `parents`. */
  function faultOf(name: string, here: string[][], parents: readonly string[]): string | undefined {
    if (here.some(([first]) => first === name)) return undefined;
    if (name.includes('.') && here.some((rest) => rest.join('.') === name)) {
      return `${name} must be written as one object inside another, and not with dots`;
    }
    const [meant] = here.find(([first]) => first && first !== '*' && isNear(name, first)) ?? [];
    if (meant) return `${name} is not a key: it is spelt ${[...parents, meant].join('.')}`;
    const moved = unique.find((each) => isNear(name, each));
    const place = split(keys).find((key) => key.at(-1) === moved);
    if (!place) return undefined;
    const level = place.length > 1 ? `under ${place.slice(0, -1).join('.')}` : 'at the top level';
    return `${name} is not a key here: ${moved === name ? 'it' : moved} belongs ${level}`;
  }

  function visit(node: JsonNode, here: string[][], free: string[][], parents: string[]): Finding[] {
    if (free.some(({ length }) => length === 0)) return [];
    const children = node.members ?? node.items?.map((item) => ['*', item] as const) ?? [];
    return [...children].flatMap(([name, child]) => {
      const fault = faultOf(name, here, parents);
      if (fault) return { ...invalidConfig(child, `${fault}. ${outcome}`), severity, match: name };
      // A name of the user's own is not repeated, as a config holds credentials.
      const shown = here.some(([first]) => first === name) ? name : '*';
      return visit(child, below(here, name), below(free, name), [...parents, shown]);
    });
  }

  return visit(root, split(keys), split(freeForm), []);
}

const searches = memoize((known: KnownKeys) => memoize((root: JsonNode) => search(root, known)));

/** A finding for each key in the wrong spelling or at the wrong level. Keep `known` in a constant. */
export const misplacedKeys = (root: JsonNode | undefined, known: KnownKeys): readonly Finding[] =>
  root ? searches(known)(root) : [];
