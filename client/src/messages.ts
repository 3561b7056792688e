/** A notification would turn "[text](command:…)" in a file's name or heading into a link. */
export const asPlainMessage = (text: string): string => text.replaceAll('](', '] (');
