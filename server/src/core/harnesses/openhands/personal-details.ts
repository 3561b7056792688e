// Values that differ from one user or conversation to the next. A support address or a system
// path is the same for all, so a value counts only where the words before it say whose it is.
import type { SourceText } from '../../base/text/source';
import { linesOf } from '../../base/text/lines';
import { blocksAt, outlineOf } from '../../base/syntax/markdown/outline';
import { once, memoize, memoizeText } from '../../base/memoize';
import { trimSpan, type Span } from '../../base/text/spans';

export interface Detail {
  /** With its article, such as "a working directory". */
  readonly kind: string;
  /** Its line. */
  readonly span: Span;
}

interface Form {
  readonly kind: string;
  readonly value: RegExp;
  /** What its sentence must have before it. Absent when the value speaks for itself. */
  readonly lead?: RegExp;
}

const MAX_LEAD_LENGTH = 100;
const anyName = (): RegExp =>
  /(?<=[\s:=：*`"])\p{Lu}[\p{L}'’.&-]{1,30}(?: \p{Lu}[\p{L}'’.&-]{0,30}){0,3}(?=[*`"]{0,2}(?:$|[,;(<]| [(<]|(?<=\.) ))/gu;
const fullName = (): RegExp =>
  /(?<=[\s*])(?!(?:Hello|Hi|Hey|Thanks?|Good|Dear|Please|An?|The|Senior|Junior) )\p{Lu}\p{Ll}{1,20}(?: \p{Lu}[\p{Ll}'’-]{1,20}){1,2}(?<!(?:ers|ors|ists|ents|Team))(?=\*{0,2}(?:\.?$|[,;]|\. | [(<]))/gu;
const ABSOLUTE_PATH = /(?<![\w/:.~>}-])(?:\/[\w.-]{1,80}|[A-Z]:\\[\w.-]{1,80})/g;

/** Unicode's classes are slow to load, and other harnesses never need these. */
const forms = once((): readonly Form[] => [
  {
    kind: "a user's e-mail address",
    value:
      /(?<![\w.+-])(?!(?:support|help|info|security|sales|team|admin|contact|billing|no-?reply|git|openhands)@)[\w.+-]{1,64}@[a-z\d-]{1,63}\.[a-z]{2}/gi,
    lead: /\b(?:user|customer|requester|my)(?:['’]s)?[ _]e-?mail(?: address)?(?: is|:| =)? ?$|^e-?mail(?: address)?: ?$|(?:^|\b(?:current|the|your) )(?:user|customer)(?::| is)[^:]{0,50}$|\b(?:(?:signed|logged)[ -]in as|on behalf of|you (?:help|assist|serve|work for)|you(?: are|['’]re) (?:helping|assisting|(?:working|talking) (?:for|with|to)))\b[^:]{0,50}$/i,
  },
  {
    kind: "a user's name",
    value: anyName(),
    lead: /(?:\b(?:(?:user|customer)(?:['’]s)?[ _](?:full[ _])?name|display[ _]name|current user)(?: is|:| =)|\b(?:signed|logged)[ -]in as:?) ?$/i,
  },
  {
    // These leads also come before roles and speeches, so one capitalised word is not enough.
    kind: "a user's name",
    value: fullName(),
    lead: /^(?:the )?user(?::| is) ?$|\byou(?: are|['’]re) (?:helping|assisting|(?:working|talking) (?:for|with|to)) $/i,
  },
  {
    kind: "the name of a user's organisation",
    value: anyName(),
    lead: /(?:^(?:current )?organi[sz]ation(?:[ _]name)?|\b(?:user|customer)['’]s (?:organi[sz]ation|company))(?: is|:| =) ?$/i,
  },
  {
    kind: 'an id of one user, sandbox or conversation',
    value: /(?<![\w-])(?=[\w-]{0,40}[1-9])[\w-]{4,80}/g,
    lead: /\b(?:sandbox|user|account|customer|tenant|conversation|request)[ _-]?id(?: is|:| =)? ?$/i,
  },
  {
    kind: 'the address of one repository',
    value:
      /(?:https?:\/\/|git@)(?:(?:github\.com|gitlab\.com|bitbucket\.org)[/:](?!(?:org|owner|user)\/)[\w.-]{1,80}\/[\w.-]{1,100}\/?(?![\w./-])|[\w.:/-]{1,200}\.git\b)/g,
    lead: /\b(?:repo(?:sitory)?(?:[ _]url)?|remote|origin)(?: is| lives)?(?: at|:| =)? ?$|\b(?:working|work) (?:on|in) ?$/i,
  },
  {
    kind: 'a working directory',
    value: ABSOLUTE_PATH,
    lead: /\b(?:(?:working|current)[ _](?:dir|directory|folder)|cwd|workdir|workspace|(?:project|repo|repository) (?:root|path))(?: is)?(?: at|:| =)? ?$|\b(?:project|repo|repository) (?:is|lives)(?: located)? (?:at|in) ?$|\b(?:(?:checked out|cloned) (?:at|in|to)|you(?: are|['’]re) working in) ?$/i,
  },
  {
    kind: 'a working directory',
    value: /(?<![\w/:.~-])\/workspace\/\w/g,
    lead: /^work (?:in|under|from) ?$/i,
  },
  {
    kind: "today's date",
    value: /\d{4}-\d\d-\d\d(?=[*`.]*$)/g,
    lead: /^date: ?$/i,
  },
  {
    kind: "a path in one user's home folder",
    value:
      /(?<![\w/.~-])(?:\/home\/|\/Users\/|[A-Z]:\\Users\\)(?!(?:user(?:name)?|name|you|me|openhands|runner|node|ubuntu|vscode|linuxbrew|app|shared|public)\b)\w[\w.-]{0,40}[\\/]/gi,
  },
]);

const SAMPLE =
  /\b(?:e\.g|examples?|for instance|such as|like|format|never|do not|don['’]t|avoid)\b/i;

/** The sentence up to the value, without Markdown's marks. */
const leadOf = (line: string, index: number): string =>
  (
    line
      .slice(Math.max(0, index - MAX_LEAD_LENGTH), index)
      .split(/(?<!e\.g)[.!?] /)
      .at(-1) ?? ''
  )
    .replace(/[*`"<]/g, '')
    .replace(/^[\s>#+-]+/, '');

const kindOf = memoizeText(20_000, (line) => {
  const isIn = ({ value, lead }: Form): boolean =>
    Array.from(line.matchAll(value)).some(({ index }) => {
      const before = leadOf(line, index);
      return (lead?.test(before) ?? true) && !SAMPLE.test(before);
    });
  return forms().find(isIn)?.kind;
});

/** At most one for each line, and none in code blocks. It favours a miss over a false alarm. */
export const detailsIn = memoize((source: SourceText): Detail[] => {
  const lines = linesOf(source);
  const details: Detail[] = [];
  for (let line = 0; line < lines.count; line++) {
    const kind = kindOf(lines.textOf(line).trimEnd());
    if (!kind) continue;
    const span = trimSpan(source.text, lines.content(line));
    if (blocksAt(outlineOf(source), span.start).at(-1)?.kind !== 'code')
      details.push({ kind, span });
  }
  return details;
});
