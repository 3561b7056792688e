import * as vscode from 'vscode';
import type { TracedPrompt, TracedSection } from '../../../server/src/protocol';
import { asPlainLabel } from '../messages';
import { toRange } from '../ranges';

type Zone = TracedSection['zone'];

const ZONE_NAMES: Record<Zone, string> = {
  stable: 'Stable',
  volatile: 'Volatile',
  unknown: 'Prompt',
};

function symbolOf({ title, size, isOwn, range }: TracedSection): vscode.DocumentSymbol {
  const whole = toRange(range);
  const kind = isOwn ? vscode.SymbolKind.File : vscode.SymbolKind.Package;
  return new vscode.DocumentSymbol(title, size, kind, whole, whole.with({ end: whole.start }));
}

/** The zones, with their sections inside. */
export function symbolsOf(sections: readonly TracedSection[]): vscode.DocumentSymbol[] {
  return Array.from(new Set(sections.map(({ zone }) => zone)), (zone) => {
    const children = sections.filter((section) => section.zone === zone).map(symbolOf);
    const range = children.map((child) => child.range).reduce((all, next) => all.union(next));
    const start = range.with({ end: range.start });
    return Object.assign(
      new vscode.DocumentSymbol(ZONE_NAMES[zone], '', vscode.SymbolKind.Namespace, range, start),
      { children },
    );
  });
}

export const foldsOf = (sections: readonly TracedSection[]): vscode.FoldingRange[] =>
  sections
    .filter(({ range }) => range.start.line < range.end.line)
    .map(({ range }) => new vscode.FoldingRange(range.start.line, range.end.line));

const lens = (range: TracedSection['range'], title: string, command = ''): vscode.CodeLens =>
  new vscode.CodeLens(toRange(range), { title: asPlainLabel(title), command });

/** On lines of their own, since a label after a long line would be clipped. */
export const lensesOf = ({ sections, boundary }: TracedPrompt): vscode.CodeLens[] => [
  ...sections
    .filter(({ isPlaceholder }) => !isPlaceholder)
    .map(({ title, isOwn, size, range }) => lens(range, `${size} · ${isOwn ? title : 'built in'}`)),
  ...sections
    .filter(({ isRecordable }) => isRecordable)
    .map(({ range }) => lens(range, 'Record the Real Prompt', 'promptInspector.record')),
  ...(boundary ? [lens(boundary, 'Cached above, volatile below')] : []),
];
