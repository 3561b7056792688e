// How Claude Code reads the text of a variable, a flag or a key.
import type { Host } from '../../base/files/host';

export const isSet = ({ env }: Host, name: string): boolean =>
  /^(?:1|true|yes|on)$/i.test(env[name]?.trim() ?? '');

/** Commas and spaces separate names, except in brackets, as in `Bash(git add, git rm)`. */
export const splitNames = (text: string): string[] => text.match(/(?:\([^()]*\)|[^\s,])+/g) ?? [];
