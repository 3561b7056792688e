import * as vscode from 'vscode';
import type { Position, Range } from '../../server/src/protocol';

/** A `vscode.Position` has getters, which would not survive being sent. */
export const toPosition = ({ line, character }: vscode.Position): Position => ({ line, character });

export const toRange = ({ start, end }: Range): vscode.Range =>
  new vscode.Range(start.line, start.character, end.line, end.character);
