/** The only way into the core. It does no I/O of its own: the machine arrives as a `Host`. */
export { advise, type Advice, type CacheReport } from './cache/report';
export { describeHistory, describeMove, describePlan, LOWER_BOUND, nameOf } from './cache/wording';
export { chainFolderAt, chainFoldersAmong } from './chains';
export { mergeChoices, parseChoices, without, type Choices } from './choices';
export {
  compare,
  offersFor,
  parseAgainst,
  summaryOf,
  type Comparison,
  type Offer,
  type Revision,
  type SummaryLine,
} from './compare';
export { findTargets, guestTargets, isEvident, type Target } from './detect';
export { captureAdvice, captureSummary, captureWarning } from './features/capture';
export { hoverAt } from './features/hover';
export { newerReleaseNote } from './features/newer-release';
export { pickersOf, savePicks, type OptionChoice, type Pickers } from './features/pickers';
export { pictureOf } from './features/picture';
export type * from './features/picture/shape';
export { readerRows } from './features/reader-rows';
export { readersOf, VERDICTS, type Reader, type Readers } from './features/readers';
export {
  reportDiagnostic,
  reportOf,
  type Report,
  type ReportBudget,
  type ReportDiagnostic,
  type ReportSection,
} from './features/report';
export type { Row, RowKind } from './features/row';
export { describeHarness, fileSummary, totalsOf, type Totals } from './features/totals';
export { ZONE_NAMES } from './features/sizes';
export { completionsAt } from './features/variables';
export { sightingOf, sourceAt } from './features/navigation';
export { traceOf } from './features/trace';
export { tracedPromptOf, type TracedPrompt, type TracedSection } from './features/traced-prompt';
export { treeOf } from './features/tree';
export { isUtf16, sourceOf } from './files/encoding';
export { overlay } from './files/overlay';
export { ancestors, displayPath, gitRootOf, isSamePlace, isWithin } from './files/paths';
export { projectFolders, REACHES } from './files/project-folders';
export { readIfPossible } from './files/read-text';
export type { Finding, Severity } from './finding';
export { distinct, findingsAt, fixesAt, movesFor } from './fixes';
export { compose } from './fixes/compose';
export { textAfter, type FileEdit, type Fix } from './fixes/fix';
export { fixSafely, whyAnotherLoses, type Attempt } from './fixes/safe';
export { ChoiceError } from './harness';
export { HARNESSES } from './harnesses';
export { extended, MOST_COMMITS, replay, type History, type Past, type Pause } from './history';
export { settingsPrintOf, type Moment } from './history/versions';
export type {
  CountTokens,
  FileEntry,
  FileReader,
  FolderItem,
  Host,
  SourceText,
  TokenizerName,
} from './host';
export { MAX_FILE_BYTES } from './host';
export { inspect, withHistory, type Inspection } from './inspect';
export { keysOf, type Request } from './launch';
export { mergeFindings, messageAmong, startFolderOf } from './merge-findings';
export {
  SESSION_KINDS,
  SESSION_NAMES,
  ZONES,
  type InputFile,
  type Location,
  type SessionKind,
} from './model';
export { hasPlaceholders, renderPrompt, type PromptPart } from './prompt';
export { BOM, Lines, linesOf, type Position, type Range } from './text/lines';
export { remember } from './text/remember';
export { incrementalCounter } from './text/token-counter';
export { capitalise, countOf, formatNumber, listOf, percent } from './text/wording';
