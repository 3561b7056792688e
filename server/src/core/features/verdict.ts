// Whether all of the user's text reaches the model, in a few words.
import { displayPath, isWithin } from '../base/files/paths';
import type { Location } from '../base/text/spans';
import { countOf } from '../base/text/wording';
import { uniqueBy } from '../base/unique';
import type { Inspection } from '../analysis/rules';
import type { PromptDiagnostic, ReaderFindings } from '../engine/diagnostics';
import type { Code, Finding } from '../model/finding';
import { fileAt, sentInstructions } from '../model/queries';
import { lostSpans } from '../model/input-file';

/** The worst first. Each completes "1 file is …". */
const FATES: Partial<Record<Code, string>> = {
  truncated: 'cut',
  dropped: 'left out',
  'not-loaded': 'not loaded',
  garbled: 'garbled',
  'broken-import': 'incomplete',
};

export interface Loss extends Location {
  readonly title: string;
  readonly fate: string;
  readonly message: string;
  /** True when the prompt on show does not have this loss. */
  readonly isElsewhere: boolean;
}

export interface Verdict {
  /** Such as "1 file is cut" or "Everything is sent". */
  readonly text: string;
  /** One for each file. */
  readonly losses: readonly Loss[];
}

const isLoss = ({ code, severity }: Finding): boolean => code in FATES && severity !== 'hint';
const isProblem = ({ severity }: Finding): boolean =>
  severity === 'error' || severity === 'warning';

function lossesOf(prompt: Inspection, others: readonly PromptDiagnostic[]): Loss[] {
  const { host, workspace, assembly, findings, ignoredCuts } = prompt;
  const lossOf = ({ code, path, span, message }: Finding, reader?: ReaderFindings): Loss => ({
    path,
    span,
    message,
    title: displayPath(host, workspace.folder, path),
    fate: FATES[code] as string,
    isElsewhere: reader !== undefined,
  });
  const isHere = ({ workspace: { folder } }: ReaderFindings): boolean =>
    isWithin(host, workspace.folder, folder) || isWithin(host, folder, workspace.folder);
  const order = Object.keys(FATES);
  // A note may be about a file that is sent, or that another stands in for.
  const isReal = (finding: Finding): boolean => {
    const exclusion = fileAt(assembly, finding.path)?.exclusion;
    return (
      finding.code !== 'not-loaded' ||
      isProblem(finding) ||
      (!!exclusion?.isFault && !exclusion.mayBeMeant)
    );
  };
  const own = [...findings.filter(isLoss).filter(isReal), ...ignoredCuts]
    .sort((a, b) => order.indexOf(a.code) - order.indexOf(b.code))
    .map((finding) => lossOf(finding));
  const rest = others
    .filter((each) => isLoss(each) && isProblem(each) && each.affected.some(isHere))
    .flatMap(({ occurrences, message }) =>
      occurrences.map(({ finding, affected }) => lossOf({ ...finding, message }, affected[0])),
    );
  return uniqueBy([...own, ...rest], ({ path }) => path);
}

function describeLosses([first, ...others]: readonly [Loss, ...Loss[]]): string {
  const files = countOf(others.length + 1, 'files');
  if (others.some(({ fate }) => fate !== first.fate)) return `${files} lose text`;
  return `${files} ${others.length > 0 ? 'are' : 'is'} ${first.fate}`;
}

function describeWhole({ assembly }: Inspection): string {
  const isAnySent = assembly.files.some(
    ({ role, status }) => role !== 'builtin' && status === 'whole',
  );
  if (!isAnySent) return 'None of your files is sent';
  const isFiltered = sentInstructions(assembly).some((file) => lostSpans(file).length > 0);
  const isAnyCut = assembly.files.some(
    ({ status }) => status === 'truncated' || status === 'dropped',
  );
  if (isAnyCut) return 'Some text is cut';
  return isFiltered ? 'All but the faded text is sent' : 'Everything is sent';
}

/** `others` are the folder's diagnostics, so that another reader's loss is not taken for none. */
export function verdictOf(prompt: Inspection, others: readonly PromptDiagnostic[] = []): Verdict {
  const losses = lossesOf(prompt, others);
  const [first, ...rest] = losses;
  return { text: first ? describeLosses([first, ...rest]) : describeWhole(prompt), losses };
}
