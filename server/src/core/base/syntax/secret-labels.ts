// Credentials with no format of their own, which are known by what is written before them.
import { matchSpans, shifted, textAt, type Span } from '../text/spans';

const PASSWORD = String.raw`(?:(?<!1)passw(?:or)?d|passphrase|passcode|(?<![a-z])(?:pwd?|mdp|(?<=[_/])pass)|passwort|kennwort|contraseña|mot de passe|senha|palavra-passe|пароль|密[码碼]|口令|パスワード|비밀번호|비번|암호)`;
/** These mean other things too. */
const WEAK_PASSWORD = String.raw`(?<![a-z])(?:pass|clave|пасс)`;
const TOKEN = String.raw`(?:(?:api|access|app|auth)[ _-]?key|secret(?:[ _-]?key)?|token|api-schlüssel|jeton|(?:clé|clave|chave) (?:d[ea] |d['’])?(?:api|secreta|secrète)|токен|секрет|api[ -]ключ|ключ(?: api)?|[密秘][钥鑰]|令牌|トークン|api ?キー|シークレット|토큰|api ?키|시크릿)`;
const LOGIN = String.raw`(?:log-?in|sign-?in|cred(?:ential)?s?|zugang(?:sdaten)?|anmeldedaten|credenciales|credenciais|acces?so|identifiants?|логин|вход|доступ|[账帐帳][号號]|登[录錄]|ログイン|로그인|계정|/ ?${PASSWORD})`;

/** "Password (admin)", "Пароль от роутера". */
const OWNER = String.raw`(?: ?[(（][^)）\n]{1,30}[)）]| (?:for|für|del?|d[oau]|pour|para|от|для)(?: [^\s:=|]{1,20}){1,3}| wi-?fi)?`;
const COLON = String.raw`[*_]{0,2}${OWNER}[*_"'\x60]{0,3}[ \u00a0]?[:=：]`;
/** A table's next cell, or "is". */
const LOOSE = String.raw`${OWNER}[*_\x60]{0,3}(?: {0,40}\|| (?:is|ist|lautet|est?|é|[-–—→])(?= ):?|[是为為は][:：]?|[는은](?= ))`;
const OPENING = String.raw`[*_]{0,2}[ \t\u00a0]{0,40}(?:\*\*)?["'\x60«“]?`;
const PASSWORD_VALUE = String.raw`([^\s"'\x60|«»“”\u3000-\uffef]{6,200})`;
const TOKEN_VALUE = String.raw`([\w+/=.-]{8,400})`;
const USER = String.raw`[^\s/|]{2,80}`;
const FLAG_VALUE = String.raw`[ =]["']?`;

/** A path, an address or the name of a variable says where a secret is, not what it is. */
const POINTER =
  /^[~.]{0,2}[/\\]|^[a-z]:\\|^\w+:\/\/|^[A-Z\d]+(?:_[A-Z\d]+)+$|\.(?:json|txt|env|md|ya?ml|pem|key)\W?$|env[.:[]/;
/** Code, a date, a count, or the name of a standard, a product or a model. */
const TERM = new RegExp(
  [
    String.raw`^[a-z_][\w.]*[([<]|^[a-z_]+\d?(?:\.[a-z_]+\d?)+$|^\d{4}-\d\d-\d\d|^v?\d+(?:[.,]\d+)+\w{0,3}$|^[^@]+@[a-z-]+\.[a-z.]+$`,
    String.raw`^(?:min|max)?[\d+-]+_?(?:[km]|chars?|characters?|digits?|bits?|bytes?|days?|tokens?)(?![a-z\d])`,
    String.raw`^(?:sha-?\d+|md5|aes-?\d+|rsa-?\d+|[hre]s\d{3}|ed25519|base\d\d|utf-?\d+|argon2(?:id?|d)?|pbkdf2|oauth2?|auth0|fido2|[x]\.?509|pkcs#?\d+|(?:rfc|iso|erc|uuidv?)-?\d+|[12]password|2fa|(?:cl|[opr])\d+k)(?![a-z\d])`,
    String.raw`^(?:[\w-]+/)?(?:gpt|claude|gemini|llama|qwen|mistral|deepseek|glm|kimi|grok)[-\d]`,
  ].join('|'),
  'i',
);
/** What a manual writes where a credential goes. */
const SAMPLE =
  /abc123|abcdef|123456|a1b2c3$|xyz|foo|dummy|sample|fake|test|token|secret|passw|^pass\d|^my[-_]?[a-z]/i;

const isPassword = (value: string): boolean =>
  /^(?!123456|0+$)\d+$/.test(value) ||
  (/\p{L}/u.test(value) &&
    /\d|\p{L}[!@#$%^&]+\p{L}/u.test(value) &&
    !/^[a-z]+(?:_[a-z]+)+_?\d$/.test(value));

/** Where the label is less sure, the value must be more so. */
const isSurelyPassword = (value: string): boolean =>
  value.length >= 8 &&
  /\p{L}{2}/u.test(value) &&
  /\d\D*\d|\d.*[!@#$%^&]|[!@#$%^&].*\d/.test(value) &&
  !/^[a-z]+(?:[-_./][a-z\d]+)+$/.test(value) &&
  !SAMPLE.test(value);

/** An unbroken run of letters and digits, which names and counts do not have. */
const isSurelyToken = (value: string): boolean =>
  !value.startsWith('0x') &&
  !SAMPLE.test(value) &&
  value.split(/[\W_]/).some((run) => /^(?=(?:\D*\d){3})(?=(?:\d*\D){3}).{8}/.test(run));

const isToken = (value: string): boolean =>
  isSurelyToken(value) ||
  (value.length >= 20 && /^(?!0x|[a-z-]+\/.*-)(?=(?:\D*\d){3})(?=.*[a-z])/i.test(value));

type LabelRule = readonly [kind: string, pattern: RegExp, looksReal: (value: string) => boolean];

const rule = (kind: string, source: string, looksReal: LabelRule[2], flags = 'dgi'): LabelRule => [
  kind,
  new RegExp(source, flags),
  looksReal,
];

/** The credential is the last group. */
const RULES: readonly LabelRule[] = [
  rule(
    'a password',
    `${LOGIN}(?:${COLON}| {0,40}\\|)${OPENING}${USER}(?: /|(?<=@[\\w.-]{4,60})[/:])${OPENING}${PASSWORD_VALUE}`,
    isSurelyPassword,
  ),
  rule('a password', PASSWORD + COLON + OPENING + PASSWORD_VALUE, isPassword),
  rule(
    'a password',
    `(?:${PASSWORD}${LOOSE}|${WEAK_PASSWORD}${COLON})${OPENING}${PASSWORD_VALUE}`,
    isSurelyPassword,
  ),
  rule('a password', `(?:пароль|密[码碼]|password) ["'\\x60]?${PASSWORD_VALUE}`, isSurelyPassword),
  // A short token in an address is usually a badge's, and public.
  rule(
    'a credential',
    `${TOKEN}(?!(?<=[?&]token)=\\w{0,19}\\b)${COLON}` + OPENING + TOKEN_VALUE,
    isToken,
  ),
  rule('a credential', TOKEN + LOOSE + OPENING + TOKEN_VALUE, isSurelyToken),
  rule('a credential', `--[\\w-]{0,20}${TOKEN}${FLAG_VALUE}${TOKEN_VALUE}`, isSurelyToken),
  rule(
    'a credential',
    `Authorization: Basic ([\\w+/=]{12,400})`,
    (value) => /^[^:]+:./.test(fromBase64(value)) && !/user|pass|aladdin/i.test(fromBase64(value)),
  ),
  rule(
    'a password',
    `(?:--pass(?:w(?:or)?d)?${FLAG_VALUE}|(?:sshpass|docker login.{0,80}) -p ?["']?|(?:mysql|mariadb).{0,80} -p["']?|redis-cli.{0,80} -a ["']?|curl.{0,200} (?:-u|--user) ["']?[^\\s:]{1,80}:)${PASSWORD_VALUE}`,
    (value) => isPassword(value) && !SAMPLE.test(value),
    'dg',
  ),
];

function fromBase64(value: string): string {
  return Buffer.from(value, 'base64').toString('latin1');
}

/** From the first label in a line to its end. This one pass clears nearly every line. */
const LABELLED_LINE = new RegExp(
  `(?:${PASSWORD}|${WEAK_PASSWORD}|${TOKEN}|${LOGIN}|Basic |sshpass|mysql|mariadb|redis-cli|curl).*`,
  'gi',
);

const COLUMNS = [
  [
    'a password',
    new RegExp(`^[\\s*]*(?:${PASSWORD}|${WEAK_PASSWORD})[\\s*]*$`, 'i'),
    isSurelyPassword,
  ],
  ['a credential', new RegExp(`^[\\s*]*${TOKEN}[\\s*]*$`, 'i'), isSurelyToken],
] as const;

const CELL_VALUE = /^[\s*`]{0,40}([!-_a-~]{6,400}?)[\s*`]{0,40}$/;

/** How much before its label a rule may look, as for `docker login` or `--gateway-token`. */
const MAX_PREFIX = 30;

interface Labelled {
  readonly kind: string;
  readonly span: Span;
  readonly looksReal: LabelRule[2];
}

/** The cells under a heading such as "Password". */
function* cellsIn(text: string): Generator<Labelled> {
  let columns: ((typeof COLUMNS)[number] | undefined)[] = [];
  let tableEnd = -Infinity;
  for (const { 0: row, index } of text.matchAll(/^ {0,8}\|.*/gm)) {
    const cells = row.split('|');
    const isHeader = index > tableEnd + '\r\n'.length || /\n\n/.test(text.slice(tableEnd, index));
    tableEnd = index + row.length;
    if (isHeader)
      columns = cells.map((cell) =>
        COLUMNS.find(([, label]) => cell.length < 80 && label.test(cell)),
      );
    let offset = index;
    for (const [at, cell] of cells.entries()) {
      const column = isHeader ? undefined : columns[at];
      const value = column && CELL_VALUE.exec(cell)?.[1];
      if (value) {
        const start = offset + cell.indexOf(value);
        yield { kind: column[0], looksReal: column[2], span: { start, end: start + value.length } };
      }
      offset += cell.length + 1;
    }
  }
}

function* afterLabels(text: string, { start: label, end: lineEnd }: Span): Generator<Labelled> {
  const line =
    text.slice(Math.max(0, label - MAX_PREFIX), label).replace(/^[^]*\n/, '') +
    text.slice(label, lineEnd);
  if (!/[\d!@#$%^&]|Basic /.test(line)) return;
  for (const [kind, pattern, looksReal] of RULES) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      const emphasis = /(?<!\*)\*\*[.,;]?$/.exec(line.slice(start, end))?.[0] ?? '';
      yield {
        kind,
        looksReal,
        span: shifted({ start, end: end - emphasis.length }, lineEnd - line.length),
      };
    }
  }
}

/** Within a line the surest come first. They may overlap. */
export function labelledSecrets(text: string): { kind: string; span: Span }[] {
  const lines = matchSpans(text, LABELLED_LINE);
  if (lines.length === 0) return [];
  const found = [...lines.flatMap((line) => [...afterLabels(text, line)]), ...cellsIn(text)];
  return found.flatMap(({ kind, span, looksReal }) => {
    const value = textAt(text, span).replace(/[.,;:)\]}]+$/, '');
    const isReal =
      value.length >= 6 && looksReal(value) && !POINTER.test(value) && !TERM.test(value);
    return isReal ? { kind, span } : [];
  });
}
