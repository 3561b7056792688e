// What LLxprt Code, a fork, shares with Gemini CLI besides imports/.
import * as v from 'valibot';
import type { Host } from '../../base/files/host';
import { mayFollow } from '../../base/files/paths';
import type { Location } from '../../base/text/spans';
import type { FileSection } from '../../model/assembly';
import { invalidConfig, type Finding } from '../../model/finding';

/** A setting's value that names a file or a folder, with where it was set. */
export interface Named {
  readonly name: string;
  readonly origin?: Location;
}

export type Wrapper = Pick<FileSection, 'opening' | 'closing'>;

export const IMPORT_FORMAT = v.picklist(['tree', 'flat'], '"tree" or "flat"');

export const contextWrapper = (label: string): Wrapper => ({
  opening: `--- Context from: ${label} ---\n`,
  closing: `\n--- End of Context from: ${label} ---`,
});

/** Each name is also tried in the user's own folders, which an untrusted workspace must not open. */
export function safeNames(host: Host, names: readonly Named[], findings: Finding[]): string[] {
  const isSafe = ({ name, origin }: Named): boolean => {
    if (!origin || /^[^\\/]+\.md$/i.test(name) || mayFollow(host, origin.path, host.home)) {
      return true;
    }
    const message =
      'This name is not used: a workspace that is not trusted may name only a Markdown file, with no folder.';
    findings.push(invalidConfig(origin, message));
    return false;
  };
  return names.filter(isSafe).map(({ name }) => name);
}
