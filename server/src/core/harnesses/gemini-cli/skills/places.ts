// The folders that skills are read from, and those nearby that are passed over.
import { gitRootOf, ancestors, isWithin } from '../../../base/files/paths';
import { subfoldersHolding } from '../../../base/files/project-folders';
import { uniqueBy } from '../../../base/unique';
import type { Exclusion, FileScope } from '../../../model/assembly';
import { byDesign } from '../../../model/input-file';
import type { Extension } from '../extensions';
import type { LaunchContext } from '../launch';
import { DOT_FOLDER, NAME } from '../locations';
import { UNTRUSTED } from '../trust';

/** Weakest first. */
const HOLDERS = [DOT_FOLDER, '.agents'];

const ONLY_HERE = byDesign(
  `${NAME} reads a project's skills only from the folder that it is started in`,
);

export interface SkillPlace {
  readonly folder: string;
  readonly scope?: FileScope;
  /** The folder of the extension that brings it. */
  readonly extension?: string;
  /** Set when none of its skills is read. */
  readonly exclusion?: Exclusion;
  /** True above the working folder, from where GEMINI.md does load. */
  readonly isAbove?: boolean;
}

/** Those that are read come first, from the weakest on. */
export function skillPlacesOf(
  { host, home, folder, cwd, isTrusted }: LaunchContext,
  extensions: readonly Extension[],
): SkillPlace[] {
  const within = (parent: string, scope: FileScope, exclusion?: Exclusion): SkillPlace[] =>
    HOLDERS.map((name) => ({ folder: host.path.join(parent, name, 'skills'), scope, exclusion }));
  const top = gitRootOf(host, cwd) ?? folder;
  const above = ancestors(host, cwd).filter((each) => each !== cwd && isWithin(host, top, each));
  const all: SkillPlace[] = [
    ...extensions.map(({ folder: extension, exclusion }) => ({
      folder: host.path.join(extension, 'skills'),
      extension,
      exclusion,
    })),
    ...within(home, 'user'),
    ...within(cwd, 'project', isTrusted ? undefined : UNTRUSTED),
    ...above
      .flatMap((each) => within(each, 'project', ONLY_HERE))
      .map((place) => ({ ...place, isAbove: true })),
    ...subfoldersHolding(host, cwd, HOLDERS).flatMap((each) => within(each, 'project', ONLY_HERE)),
  ];
  // The home folder may be one of the project's too.
  return uniqueBy(all, (place) => place.folder);
}
