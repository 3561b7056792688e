import * as vscode from 'vscode';
import type { TracedPrompt, TracedSection } from '../../../server/src/protocol';
import { toRange } from '../ranges';

const color = (id: string): vscode.ThemeColor => new vscode.ThemeColor(id);
const create = (options: vscode.DecorationRenderOptions) =>
  vscode.window.createTextEditorDecorationType(options);

/** Each zone has a line style of its own, so that colour is not the only signal. */
const stripe = (borderStyle: string, id: string) =>
  create({ isWholeLine: true, borderWidth: '0 0 0 2px', borderStyle, borderColor: color(id) });

/** Shows origin and zone without adding a character, so that copied text stays exact. */
export class Decorations implements vscode.Disposable {
  private readonly types = {
    stable: stripe('solid', 'charts.blue'),
    volatile: stripe('dashed', 'charts.orange'),
    unknown: stripe('dotted', 'descriptionForeground'),
    harness: create({ color: color('descriptionForeground'), fontStyle: 'italic' }),
    boundary: create({
      isWholeLine: true,
      fontWeight: 'bold',
      backgroundColor: color('editor.rangeHighlightBackground'),
      borderWidth: '2px 0',
      borderStyle: 'solid',
      borderColor: color('charts.orange'),
      overviewRulerColor: color('charts.orange'),
      overviewRulerLane: vscode.OverviewRulerLane.Full,
    }),
  };

  draw(editor: vscode.TextEditor, prompt: TracedPrompt | undefined): void {
    const { types } = this;
    const { sections = [], additions = [], boundary } = prompt ?? {};
    const rangesOf = (test: (section: TracedSection) => boolean): vscode.Range[] =>
      sections.filter(test).map(({ range }) => toRange(range));
    for (const zone of ['stable', 'volatile', 'unknown'] as const) {
      editor.setDecorations(
        types[zone],
        rangesOf((section) => section.zone === zone),
      );
    }
    editor.setDecorations(types.harness, [
      ...rangesOf(({ isOwn }) => !isOwn),
      ...additions.map(toRange),
    ]);
    editor.setDecorations(types.boundary, boundary ? [toRange(boundary)] : []);
  }

  dispose(): void {
    vscode.Disposable.from(...Object.values(this.types)).dispose();
  }
}
