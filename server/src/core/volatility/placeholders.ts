const SYNTAX =
  /\{\{[^{}\n]{1,120}\}\}|\{%[^\n]{1,120}?%\}|<%[^\n]{1,120}?%>|[$#]\{[^{}\n]{1,80}\}|\$\([^()\n]{1,80}\)|%[A-Za-z_]{3,40}%|\{[A-Za-z_][\w.:%-]{1,40}\}|\$[A-Z_]{3,40}\b|\[\[[A-Z_]{3,40}\]\]|__[A-Z_]{3,40}__|<<[A-Za-z_]{3,40}>>/g;

const CHANGING_NAME =
  /(?<![a-z])(?:date|time(?!.?(?:zone|out))|datetime|timestamp|now|utcnow|today|weekday|clock|uptime|datum|uhrzeit|fecha|hora|(?:session|run|request|trace|conversation|message|turn).?(?:id|count|number|start)|unread|weather)(?![a-z])|日期|时间|日時|時刻|日付/;

/** The line tells the model what a name or another program's template looks like. */
const DESCRIBES_A_FORM =
  /\b(?:templates?|format|pattern|placeholders?|named?|literal(?:ly)?|e\.g|example|syntax|vorlage|plantilla|formato)\b|模板|格式|命名|テンプレート|形式/i;

function isInCode(line: string, offset: number): boolean {
  const before = line.slice(0, offset);
  const isOpen = before.split('`').length % 2 === 0;
  // A label's whole value is often set as code.
  return isOpen && !/(?::\**|\bis) `$/.test(before);
}

/** Whether the line holds a template variable for something that differs on each request. */
export function hasChangingPlaceholder(line: string): boolean {
  return Array.from(line.matchAll(SYNTAX)).some(({ 0: placeholder, index }) => {
    const name = placeholder.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
    const after = line.slice(index + placeholder.length);
    const isInPath =
      /[/\\][\w-]*$/.test(line.slice(0, index)) || /^[\w-]*(?:\/|\.[a-z]{2,4}\b)/.test(after);
    return (
      CHANGING_NAME.test(name) &&
      !isInPath &&
      !isInCode(line, index) &&
      !DESCRIBES_A_FORM.test(line.replace(SYNTAX, ''))
    );
  });
}
