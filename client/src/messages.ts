/** A notification would turn "[text](command:…)" in a file's name or heading into a link. */
export const asPlainMessage = (text: string): string => text.replaceAll('](', '] (');

/** A quick pick would draw "$(name)" in a user's text as an icon. */
export const asPlainLabel = (text: string): string => text.replaceAll('$(', '\\$(');
