import type { InputFile, Variable } from '../model/assembly';
import { linesOf } from '../base/text/lines';
import type { Span } from '../base/text/spans';

/** The variable written at the offset. It has no `variable` when the harness does not know the name. */
export function variableAt(
  { template }: InputFile,
  offset: number,
): { name: string; span: Span; variable?: Variable } | undefined {
  const use = template?.uses.find(({ span }) => span.start <= offset && offset < span.end);
  return use && { ...use, variable: template?.variables.find(({ name }) => name === use.name) };
}

export interface Completion extends Variable {
  /** The part of a name that is typed already. */
  readonly span: Span;
  /** The name, and the closing brackets if they are not there yet. */
  readonly text: string;
}

/** The names that can follow the opening brackets before the offset. */
export function completionsAt({ template, source }: InputFile, offset: number): Completion[] {
  if (!template || !source) return [];
  const lines = linesOf(source);
  const line = lines.content(lines.lineAt(offset));
  const [before, after] = [
    source.text.slice(line.start, offset),
    source.text.slice(offset, line.end),
  ];
  const opened = before.lastIndexOf(template.opening);
  const [, typed] = /^\s*([\w.]*)$/.exec(before.slice(opened + template.opening.length)) ?? [];
  if (opened === -1 || typed === undefined) return [];
  const rest = /^[\w.]*/.exec(after)?.[0] ?? '';
  const isClosed = after.slice(rest.length).trimStart().startsWith(template.closing);
  const span = { start: offset - typed.length, end: offset + (isClosed ? rest.length : 0) };
  return template.variables.map((variable) => ({
    ...variable,
    span,
    text: variable.name + (isClosed ? '' : template.closing),
  }));
}
