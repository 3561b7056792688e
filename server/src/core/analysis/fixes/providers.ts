import type { Finding } from '../../model/finding';
import type { Inspection } from '../rules';
import type { InputFile } from '../../model/assembly';
import { fileAt } from '../../model/queries';
import { moveWholeFile } from './below-boundary';
import { isMovable } from './excerpt';
import type { Fix } from '../../model/fix';
import { LINK_AS_TEXT } from '../rules/link-as-text';
import { correctPointers } from './correct-pointers';
import { importLinkTarget } from './import-link-target';
import { removeRepeat } from './remove-repeat';
import { repairSkill } from './repair-skills';
import { fittingAt } from './fit-to-budget';
import { mergeRetired } from './merge-retired';
import { pinRelease } from './project-edits';
import { raiseLimit } from './raise';
import { renameToProperCase } from './rename';
import { resaveAsUtf8 } from './resave';

import { moveChangingText, moveOverflow } from './moves';
import type { Code } from '../../model/finding';

type Provide = (inspection: Inspection, finding: Finding) => Fix[];

interface FixProvider {
  /** Absent when it looks at every finding. */
  readonly codes?: readonly Code[];
  readonly provide: Provide;
}

/** For a fix to the file that the finding is in, which must be one of the prompt's. */
const forFile =
  (provide: (inspection: Inspection, file: InputFile, finding: Finding) => Fix[]): Provide =>
  (inspection, finding) => {
    const file = fileAt(inspection.assembly, finding.path);
    return file ? provide(inspection, file, finding) : [];
  };

const forUnloadedFile = (provide: (inspection: Inspection, file: InputFile) => Fix[]): Provide =>
  forFile((inspection, file) => (file.exclusion?.isFault ? provide(inspection, file) : []));

const CUTS: readonly Code[] = ['truncated', 'dropped'];

/** In the order of the menu. */
export const PROVIDERS: readonly FixProvider[] = [
  {
    // A harness's fixes for imports expect an `@path`, which a link that is text does not have.
    provide: (inspection, finding) =>
      finding.match === LINK_AS_TEXT
        ? importLinkTarget(inspection, finding)
        : (inspection.discovery.quickFixes?.(inspection, finding) ?? []),
  },
  { codes: ['volatile-in-stable', 'frequently-edited'], provide: moveChangingText },
  { provide: (inspection, finding) => [fittingAt(inspection, finding)?.fix ?? []].flat() },
  { codes: CUTS, provide: forFile(moveOverflow) },
  { codes: CUTS, provide: forFile(raiseLimit) },
  { codes: ['garbled'], provide: forFile(resaveAsUtf8) },
  {
    codes: ['boundary-misplaced'],
    provide: forFile((inspection, file) =>
      file.source && isMovable(file) ? moveWholeFile(inspection, file.path, file.source) : [],
    ),
  },
  {
    provide: (inspection, { releasesToPin = [] }) =>
      releasesToPin.map((version) => pinRelease(inspection, version)),
  },
  { codes: ['not-loaded'], provide: forUnloadedFile(renameToProperCase) },
  { codes: ['not-loaded'], provide: forUnloadedFile(mergeRetired) },
  {
    codes: ['not-loaded'],
    provide: forUnloadedFile((inspection, file) =>
      file.source?.bytes || file.source?.isUtf8 === false ? resaveAsUtf8(inspection, file) : [],
    ),
  },
  { codes: ['not-loaded', 'invalid-config'], provide: forFile(repairSkill) },
  { codes: ['dead-pointer'], provide: forFile(correctPointers) },
  { codes: ['sent-twice'], provide: removeRepeat },
];
