import { MarkupKind, type ClientCapabilities } from 'vscode-languageserver/node';

/** What the editor said that it understands. Anything that it did not mention, it does not. */
export interface ClientSupport {
  readonly markdownHovers: boolean;
  /** Without these, a code action can only be a command. */
  readonly actionLiterals: boolean;
  readonly disabledActions: boolean;
  /** Whether it asks for a code action's edit only later. */
  readonly resolvesEdits: boolean;
  readonly showDocument: boolean;
  readonly applyEdit: boolean;
  /** Edits that name a document's version, and may be mixed with operations on files. */
  readonly documentChanges: boolean;
  readonly fileOperations: readonly string[];
}

export function supportOf({ textDocument, workspace, window }: ClientCapabilities): ClientSupport {
  const [preferred] = textDocument?.hover?.contentFormat ?? [];
  const { documentChanges = false, resourceOperations = [] } = workspace?.workspaceEdit ?? {};
  return {
    markdownHovers: preferred === MarkupKind.Markdown,
    actionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    disabledActions: textDocument?.codeAction?.disabledSupport === true,
    resolvesEdits: textDocument?.codeAction?.resolveSupport?.properties.includes('edit') === true,
    showDocument: window?.showDocument?.support === true,
    applyEdit: workspace?.applyEdit === true,
    documentChanges: documentChanges || resourceOperations.length > 0,
    fileOperations: resourceOperations,
  };
}

/** Our own Markdown has only emphasis, hard line breaks and escapes. */
export const asPlainText = (markdown: string): string =>
  markdown.replace(/\\(.)|\*+| +$/gm, (_, escaped: string = '') => escaped);
