import { readText } from '../files/read-text';
import type { Finding } from '../finding';
import type { SourceText } from '../host';
import type { Subject } from '../inspect';
import { pathInProject, PROJECT_FILE_NAME } from '../project-file';
import { nodeAt, type JsonNode } from '../text/json';
import { isBlank, lineEndOf, linesOf } from '../text/lines';
import { disabledFix, insertion, type Fix, type TextEdit } from './fix';

/** Adds a first entry to an object or a list. Nothing else is rewritten, so comments stay. */
function prepend(source: SourceText, parent: JsonNode, entry: string): TextEdit {
  const { text } = source;
  const lines = linesOf(source);
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(lines.textOf(lines.lineAt(offset)))?.[0] ?? '';
  const [first] = parent.items ?? parent.members?.values() ?? [];
  const inside = parent.span.start + 1;
  const lineEnd = lineEndOf(text);
  const outer = indentAt(parent.span.start);
  if (!first) {
    const isClosedAtOnce = !text.slice(inside, parent.span.end).includes('\n');
    return insertion(
      inside,
      `${lineEnd}${outer}  ${entry}${isClosedAtOnce ? lineEnd + outer : ''}`,
    );
  }
  return lines.lineAt(first.span.start) === lines.lineAt(inside)
    ? insertion(inside, `${entry}, `)
    : insertion(inside, `${lineEnd}${indentAt(first.span.start)}${entry},`);
}

/** Sets a key of the project file, making the file if need be. `update` handles a present key. */
function projectFix(
  { host, project: { path, root } }: Subject,
  title: string,
  [key, value]: readonly [key: string, json: string],
  update: (source: SourceText, present: JsonNode) => TextEdit | undefined,
): Fix {
  const entry = `"${key}": ${value}`;
  const source = readText(host, path);
  const broken = disabledFix(title, `Correct ${PROJECT_FILE_NAME} first.`);
  if (source && 'error' in source) return broken;
  if (!source || isBlank(source.text)) {
    const edits = [insertion(source?.text.length ?? 0, `{\n  ${entry}\n}\n`)];
    return { title, changes: [{ path, source, edits }] };
  }
  if (!root?.members) return broken;
  const present = nodeAt(root, key);
  const edit = present ? update(source, present) : prepend(source, root, entry);
  return edit ? { title, changes: [{ path, source, edits: [edit] }] } : broken;
}

export function ignoreFinding(subject: Subject, { code, path, match }: Finding): Fix {
  const fields = { code, file: pathInProject(subject.host, subject.project, path), match };
  const entry = JSON.stringify(fields, undefined, 1).replace(/\n ?/g, ' ');
  const title = `Ignore this finding (in ${PROJECT_FILE_NAME})`;
  return projectFix(subject, title, ['ignore', `[${entry}]`], (source, list) =>
    list.items ? prepend(source, list, entry) : undefined,
  );
}

export function pinRelease(subject: Subject, version: string): Fix {
  const { id, name } = subject.harness;
  const text = JSON.stringify(`${id}@${version}`);
  const title = `Pin ${name} ${version} (in ${PROJECT_FILE_NAME})`;
  return projectFix(subject, title, ['harness', text], (_source, { span }) => ({ span, text }));
}
