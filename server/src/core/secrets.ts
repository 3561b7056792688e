import type { SourceText } from './host';
import { chunksOf, inRounds } from './text/chunks';
import { remember } from './text/remember';
import { merge, overlapsAny, textAt, type Span } from './text/spans';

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

const LABELLED: readonly (readonly [kind: string, pattern: RegExp, looksReal: RegExp])[] = [
  [
    'a password',
    /(?:passw(?:or)?d|passwort|kennwort|contraseña|密码|パスワード)[*_"'`]{0,3} ?[:=：][*_]{0,2} ?["'`]?([^\s"'`\u3000-\uffef]{8,200})/dgi,
    /^(?=.*\d)(?=.*[a-z])/i,
  ],
  [
    'a credential',
    /(?:api[ _-]?key|access[ _-]?key|secret(?:[ _-]?key)?|token|密钥|令牌)[*_"'`]{0,3} ?[:=：][*_]{0,2} ?["'`]?([\w+/=.-]{20,400})/dgi,
    /^(?!0x)(?=(?:\D*\d){3})(?=.*[a-z])/i,
  ],
];

const STAND_IN =
  /example|your[-_ ]|[-_]here\b|placeholder|redacted|change[-_]?me|x{6}|\*{3}|\.{3}|…|^(?:password|passwd|secret)$|^[$<{[%(]/i;
/** A path, an address or the name of a variable says where a secret is, not what it is. */
const POINTER =
  /^[~.]?\/|^\w+:\/\/|^[A-Z\d]+(?:_[A-Z\d]+)+$|\.(?:json|txt|env|md|ya?ml|pem|key)\W?$|env[.:[]/;

// Two passes clear nearly every text.
const ANY_FORMAT = new RegExp(FORMATS.map(([, { source }]) => source).join('|'));
const ANY_LABELLED = new RegExp(LABELLED.map(([, { source }]) => source).join('|'), 'i');

function findSecrets(text: string): Secret[] {
  if (!ANY_FORMAT.test(text) && !(/[:=：]/.test(text) && ANY_LABELLED.test(text))) return [];
  const secrets: Secret[] = [];
  for (const [kind, pattern, looksReal] of [...FORMATS, ...LABELLED]) {
    const earlier = merge(secrets.map(({ span }) => span));
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      const span = { start, end };
      const value = textAt(text, span);
      // Words joined by hyphens, such as a skill's name, can start as a key does.
      const isProse = /^[a-z]+(?:[-_][a-z]{2,12}){2,}$/.test(value);
      if (STAND_IN.test(value) || isProse) continue;
      if (looksReal && (!looksReal.test(value) || POINTER.test(value))) continue;
      if (!overlapsAny(earlier, span)) secrets.push({ kind, span });
    }
  }
  return secrets.sort((a, b) => a.span.start - b.span.start);
}

const nextRound = inRounds(findSecrets);

export const secretsIn = remember(({ text }: SourceText): Secret[] => {
  const find = nextRound();
  return chunksOf(text).flatMap((chunk) =>
    find(textAt(text, chunk)).map(({ kind, span: { start, end } }) => ({
      kind,
      span: { start: chunk.start + start, end: chunk.start + end },
    })),
  );
});

/** For a user's text that goes into a message or a file of ours. */
export const redact = (text: string): string =>
  findSecrets(text).reduceRight(
    (rest, { span }) => `${rest.slice(0, span.start)}…${rest.slice(span.end)}`,
    text,
  );
