import type { SourceText } from '../text/source';
import { chunksOf, generationalCache } from '../text/chunks';
import { memoize, memoizeText } from '../memoize';
import { indexAfter, overlapsAny, textAt, type Span } from '../text/spans';
import { labelledSecrets } from './secret-labels';

export interface Secret {
  /** With its article, such as "a GitHub token". */
  readonly kind: string;
  readonly span: Span;
}

/** The secret is the last group, or else the whole match. Earlier rows win an overlap. */
const FORMATS: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ['a private key', /-----BEGIN (?:[A-Z]+ ){0,3}PRIVATE KEY(?: BLOCK)?-----(?=\s+[\w+/])/dg],
  ['an Anthropic API key', /\bsk-ant-[\w-]{20,}/dg],
  [
    'an API key',
    /\b(?:sk-[\w-]{20,}|[sr]k_live_\w{16,}|(?:gsk|hf|npm|ntn|r8)_[A-Za-z\d]{30,}|(?:xai|pplx|tvly)-[\w-]{30,})/dg,
  ],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,})/dg],
  ['a GitLab token', /\bglpat-[\w-]{20,}/dg],
  ['an AWS access key', /\bA[KS]IA[A-Z\d]{16}\b/dg],
  ['a Google API key', /\bAIza[\w-]{35}/dg],
  ['a Slack token', /\bx(?:ox[abeprs]|app)-[\w-]{20,}/dg],
  [
    'a webhook address',
    /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{30,})/dg,
  ],
  ['a Telegram bot token', /\d{8,10}:AA[\w-]{32,}/dg],
  ['a signed token', /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{16,}/dg],
  ['a password in an address', /:\/\/[^\s/:@]{0,80}:([^\s/@]{6,200})@/dg],
  ['an access token', /\bBearer ([\w.~+/-]{20,})/dg],
];

const STAND_IN =
  /example|your[-_ ]|[-_]here\b|placeholder|redacted|change[-_]?me|x{6}|\*{3}|\.{3}|…|^(?:password|passwd|secret)$|^[$<{[%(]/i;
/** Words joined by hyphens, such as a skill's name, can start as a key does. */
const PROSE = /^[a-z]+(?:[-_][a-z]{2,12}){2,}$/;

/** One pass clears nearly every text. */
const ANY_FORMAT = new RegExp(FORMATS.map(([, { source }]) => source).join('|'));

const formattedSecrets = (text: string): Secret[] =>
  (ANY_FORMAT.test(text) ? FORMATS : []).flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), (match) => {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      return { kind, span: { start, end } };
    }),
  );

function findSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  const taken: Span[] = [];
  for (const secret of [...formattedSecrets(text), ...labelledSecrets(text)]) {
    const { span } = secret;
    const value = textAt(text, span);
    if (STAND_IN.test(value) || PROSE.test(value) || overlapsAny(taken, span)) continue;
    const index = indexAfter(taken, span.start);
    taken.splice(index, 0, span);
    secrets.splice(index, 0, secret);
  }
  return secrets;
}

const nextGeneration = generationalCache(findSecrets);

export const secretsIn = memoize(({ text }: SourceText): Secret[] => {
  const find = nextGeneration();
  return chunksOf(text).flatMap((chunk) =>
    find(textAt(text, chunk)).map(({ kind, span: { start, end } }) => ({
      kind,
      span: { start: chunk.start + start, end: chunk.start + end },
    })),
  );
});

/** A finding marks a key's first line. What must be hidden runs to its last, or to where it is cut. */
const WHOLE_KEY =
  /-----BEGIN (?:[A-Z]+ ){0,3}PRIVATE KEY(?: BLOCK)?-----(?:[^]{1,20000}?-----END [A-Z ]{1,40}-----|(?:(?:\s|\\[rn]|>)+(?:[\w-]+: .*|[\w+/=]{16,}|[\w+/=]+(?=…?$)))+)/g;

function withoutSecrets(given: string): string {
  const text = given.replace(WHOLE_KEY, '…');
  return findSecrets(text).reduceRight(
    (rest, { span }) => `${rest.slice(0, span.start)}…${rest.slice(span.end)}`,
    text,
  );
}

/** The text with each credential starred out, so that offsets into it still hold. */
export function masked(given: string): string {
  const stars = (secret: string): string => secret.replace(/[^\r\n]/g, '*');
  const text = given.replace(WHOLE_KEY, stars);
  const pieces: string[] = [];
  let from = 0;
  for (const { span } of findSecrets(text)) {
    pieces.push(text.slice(from, span.start), stars(textAt(text, span)));
    from = span.end;
  }
  return pieces.join('') + text.slice(from);
}

/** Every reader has the same few names and titles, at every keystroke. */
const MAX_NAME_LENGTH = 300;
const nameWithoutSecrets = memoizeText(10_000, withoutSecrets);

/** For a user's text that goes into a message or a file of ours. */
export const redact = (text: string): string =>
  text.length <= MAX_NAME_LENGTH ? nameWithoutSecrets(text) : withoutSecrets(text);
