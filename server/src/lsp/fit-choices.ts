import type { Range } from 'vscode-languageserver/node';
import { findingsAt, fittingAt, type FitChoices, type BudgetFit, type FolderModel } from '../core';
import { placesOf } from './code-actions';
import type { Context } from './context';
import { gated } from './offered-fixes';
import { pathOf } from './uris';

/** Lets the user choose what Fit to budget keeps. One choice is open at a time. */
export class FitChooser {
  private open?: { readonly model: FolderModel; readonly fitting: BudgetFit };

  constructor(private readonly context: Context) {}

  choicesAt(uri: string, range: Range): FitChoices | undefined {
    const { context } = this;
    for (const { model, inspection, path } of placesOf(context, pathOf(uri) ?? '')) {
      const span = context.state.openDocuments.linesOf(inspection.host, path).spanOf(range);
      const inFile = inspection.findings.filter((each) => each.path === path);
      for (const finding of new Set([...findingsAt(inspection, { path, span }), ...inFile])) {
        const fitting = fittingAt(inspection, finding);
        if (!fitting || fitting.fix.disabled) continue;
        this.open = { model, fitting };
        return fitting.choices();
      }
    }
    return undefined;
  }

  /** The fix's id. Like any other, it is refused if a file has changed since the choices were made. */
  fixKeeping(indexes: readonly number[]): string | undefined {
    const { open } = this;
    this.open = undefined;
    return open && this.context.offeredFixes.add(gated(open.model, open.fitting.keeping(indexes)));
  }
}
