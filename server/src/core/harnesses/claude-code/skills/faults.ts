// Front matter that Claude Code reads otherwise than its author meant, without a word.
import { misspeltKey } from '../../../analysis/rules/skills';
import { memoize } from '../../../base/memoize';
import { editDistance } from '../../../base/text/edit-distance';
import type { SourceText } from '../../../base/text/source';
import type { Span } from '../../../base/text/spans';
import { invalidConfig, type Finding } from '../../../model/finding';
import { commentCut } from '../../../toolkit/skills-faults';
import { headerOf } from '../header';
import { NAME } from '../locations';
import { fieldsOf, MANUAL_KEY } from './fields';
import type { Found } from './search';

/** Those that change what the model is sent. */
const KEYS = {
  skill: ['description', 'when_to_use', MANUAL_KEY, 'paths'],
  command: ['description', 'when_to_use', MANUAL_KEY],
  subagent: ['tools', 'disallowedTools', 'omitClaudeMd', 'skills'],
};
const DESCRIBING_KEYS = ['description', 'when_to_use'];
const LETTERS_PER_SLIP = 10;
const MAX_PREAMBLE = 2000;
/** Blank lines, comments or a heading may come first. */
const MEANT_OPENING =
  /^(?:\s|<!--(?:[^-]|-(?!->))*-->|#[^\n]*\n)*(-{3,})[ \t]*\r?\n(?:[\w-]+:.*\r?\n)*?(?:name|description):/;
const OWN_KEY = /^(?:description|when_to_use|disable-model-invocation|paths)[ \t]*[:：]/m;
const ASKS_TO_HIDE = /^disable-model-invocation:[ \t]*["']?(?:true|yes)/im;

export interface Flaw {
  /** A clause about the file. */
  readonly cause: string;
  readonly span: Span;
}

/** Why none of the keys that the file seems to have is read. */
export const whyKeysAreLost = memoize((source: SourceText): Flaw | undefined => {
  const { text } = source;
  const { fault, bodyStart } = headerOf(source);
  if (fault) {
    const cause =
      cutShortAt(source) === undefined
        ? `its front matter is not valid YAML (${fault.error})`
        : 'its front matter ends at the first ---, even inside a value';
    return { cause, span: fault.span };
  }
  const match = bodyStart === 0 && MEANT_OPENING.exec(text.slice(0, MAX_PREAMBLE));
  if (!match) return undefined;
  const [whole, fence = ''] = match;
  const start = whole.search(/-{3,}[ \t]*\r?\n/);
  const isAtTop = /^\uFEFF?---[ \t]*\r?\n/.test(text);
  const cause = `its front matter ${isAtTop ? 'has no closing ---' : 'does not open with --- on the first line'}`;
  return { cause, span: { start, end: start + fence.length } };
});

/** Where a `---` in the middle of a line ends the front matter. */
function cutShortAt(source: SourceText): number | undefined {
  const { text } = source;
  const at = headerOf(source).bodyStart > 0 ? text.indexOf('---', text.indexOf('\n')) : -1;
  return at > 0 && text[at - 1] !== '\n' ? at : undefined;
}

const normal = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

function isNear(written: string, key: string): boolean {
  const [a, b] = [normal(written), normal(key)];
  const slips = Math.min(2, Math.floor(b.length / LETTERS_PER_SLIP));
  const isClose = Math.abs(a.length - b.length) <= slips && a[0] === b[0];
  return isClose && editDistance(a, b) <= slips;
}

const warning = (path: string, span: Span, message: string): Finding => ({
  ...invalidConfig({ path, span }, message),
  severity: 'warning',
});

function misspeltKeys({ path, source }: Found, keys: readonly string[]): Finding[] {
  const { fields, bodyStart } = headerOf(source);
  const absent = keys.filter((key) => !fields.has(key));
  return [...source.text.slice(0, bodyStart).matchAll(/^[\w-]+(?=:)/gm)].flatMap((match) => {
    const [written] = match;
    const key = fields.get(written)?.value && absent.find((each) => isNear(written, each));
    if (typeof key !== 'string' || !key) return [];
    const span = { start: match.index, end: match.index + written.length };
    const message = `${NAME} ignores ${written}. The key is spelt ${key}.`;
    return { ...warning(path, span, message), match: misspeltKey(key) };
  });
}

function lostKeys({ path, source, kind }: Found, { cause, span }: Flaw): Finding[] {
  const top = source.text.slice(0, headerOf(source).bodyStart || MAX_PREAMBLE);
  if (!OWN_KEY.test(top)) return [];
  const outcome = ASKS_TO_HIDE.test(top)
    ? `The model is offered this ${kind} in spite of ${MANUAL_KEY}`
    : `The model gets the first line of this ${kind} in place of its description`;
  return [
    warning(
      path,
      span,
      `${outcome}. Repair the top of the file: ${cause}, so ${NAME} ignores every key.`,
    ),
  ];
}

function faultsOf(found: Found): Finding[] {
  const { path, source, kind } = found;
  const flaw = whyKeysAreLost(source);
  if (flaw) return lostKeys(found, flaw);
  const { fields } = headerOf(source);
  // What would describe a hidden skill is no loss.
  const isOffered = kind === 'subagent' || !fieldsOf(source).isManual;
  const findings = misspeltKeys(found, isOffered ? KEYS[kind] : []);
  if (!isOffered) return findings;
  for (const key of kind === 'subagent' ? ['description'] : DESCRIBING_KEYS) {
    const field = fields.get(key);
    if (field) findings.push(...commentCut(NAME, found, field.span, key));
  }
  const description = fields.get('description');
  if (description?.value instanceof Object) {
    const message = `The model gets the first line of this ${kind} in place of its description, which YAML takes for a list or a map. Put it in quotes.`;
    findings.push(warning(path, description.span, message));
  }
  const start = cutShortAt(source);
  if (
    start !== undefined &&
    /\S/.test(source.text.slice(source.text.lastIndexOf('\n', start), start))
  ) {
    const message = `${NAME} ends the front matter at this ---, so the rest of the value and the keys below it are lost. Write the dashes otherwise.`;
    findings.push(warning(path, { start, end: start + '---'.length }, message));
  }
  return findings;
}

const faultsByPath = memoize<SourceText, Map<string, readonly Finding[]>>(() => new Map());

export function faultsIn(found: Found): readonly Finding[] {
  const known = faultsByPath(found.source);
  const findings = known.get(found.path) ?? faultsOf(found);
  known.set(found.path, findings);
  return findings;
}
