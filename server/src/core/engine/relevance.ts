import { isCodeName } from '../toolkit/code-repository';

/** Instructions, settings, templates and traces; and names such as `.cursorrules`. */
const READABLE = /\.(?:md|mdc|mdx|markdown|txt|json[c5l]?|toml|ya?ml|j2)$|^\.[^.]+$/i;

/**
 * Whether a harness that lists a folder could read a file of this name there. At the top of an
 * opened folder, source code counts too, as it tells a code repository.
 */
export const mayBeRead = (name: string, isAtTop: boolean): boolean =>
  READABLE.test(name) || (isAtTop && isCodeName(name));
