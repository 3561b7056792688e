import type { FromPage, SavedState } from '../src/panel/messages';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

/** The page's one way out. */
export const editor = acquireVsCodeApi();
