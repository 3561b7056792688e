/** The only way into the core. It does no I/O of its own: the machine arrives as a `Host`. */
export { advise, type Advice, type CacheReport } from './analysis/cache/report';
export {
  describeHabit,
  describeHistory,
  describeMonth,
  describeMove,
  describePlan,
  LOWER_BOUND,
  nameOf,
} from './analysis/cache/wording';
export { diagnosticsOf, type PromptDiagnostic, type ReaderFindings } from './engine/diagnostics';
export { FolderModel, readerKey, type FolderSources, type FoundFile } from './engine/folder-model';
export { FolderTree } from './engine/folder-tree';
export { isPinned, startFolderOf, workingFoldersOf } from './engine/readers';
export { withRealPrompt, type ShownPrompt } from './engine/real-prompt';
export { describeVerification, verificationOf, type Verification } from './features/verify';
export { selectorsOf } from './analysis/captures';
export { recordingPathOf, recordingText } from './analysis/captures/recordings';
export type { Captured, Recorder, RecordingPlan } from './model/capture';
export { mayBeRead } from './engine/relevance';
export { checkedReaders, describeChecked, type CheckedReader } from './features/checked';
export { agentChanges, diagnosticsSince, type AgentChange } from './features/since';
export { messageFor } from './features/hook/message';
export { withHook, withoutHook } from './features/hook/settings';
export { lookAgain, type Memory as HookMemory } from './features/hook/troubles';
export type { HookOutcome, HookSupport, PluginHooks, SettingsHooks } from './contract/hooks';
export { savePicks } from './features/save-picks';
export { parseUserConfig, type UserConfig, type InspectOptions } from './config/user-config';
export { compare, offersFor, parseAgainst, type Offer, type Revision } from './features/compare';
export type { Comparison } from './features/compare/comparison';
export { summaryOf, type SummaryLine } from './features/compare/summary';
export { isDetected, type Reader } from './contract/harness';
export { captureAdvice, captureSummary, captureWarning, mayRecord } from './features/capture';
export {
  BUILTIN_NAME,
  describeUsage,
  describeWindowUse,
  formatFigure,
  type Figure,
} from './features/figures';
export { beginningOf, isIgnoring, MAX_MENU_FIXES, menuOf, menuTitleOf } from './features/fix-menu';
export { verdictRow } from './features/sidebar/verdict-row';
export { verdictOf } from './features/verdict';
export { detailsAt, hoverAt } from './features/hover';
export { newerReleaseNote } from './features/newer-release';
export { pickersOf, whyOptionIsRefused, type OptionChoice, type Pickers } from './features/pickers';
export type { Dial } from './features/limits';
export { pictureOf } from './features/picture';
export { readerRows } from './features/sidebar/reader-rows';
export {
  describeReading,
  readerTableOf,
  reads,
  type Reading,
  type ReaderTable,
} from './features/reader-table';
export {
  reportDiagnostic,
  reportOf,
  type Report,
  type ReportBudget,
  type ReportDiagnostic,
  type ReportSection,
} from './features/report';
export type { ReaderRef, Row, RowKind } from './features/row';
export { describeHarness, fileSummary, totalsOf, type Totals } from './features/totals';
export { plainNotes, ZONE_NAMES } from './features/sizes';
export { completionsAt } from './features/variables';
export { promptRangesAt, sourceAt } from './features/navigation';
export { traceOf } from './features/trace';
export { tracedPromptOf, type TracedPrompt, type TracedSection } from './features/traced-prompt';
export { treeOf } from './features/sidebar/tree';
export { isUtf16, sourceOf } from './base/files/encoding';
export { overlay } from './base/files/overlay';
export { ancestors, displayPath, gitRootOf, isSamePlace, isWithin } from './base/files/paths';
export { REACHES } from './base/files/project-folders';
export { readIfPossible, readText } from './base/files/read-text';
export type { Finding, Severity } from './model/finding';
export { distinct, findingsAt, fixesAt } from './analysis/fixes';
export { FIT, fittingAt, type FitChoices, type BudgetFit } from './analysis/fixes/fit-to-budget';
export { refactoringsAt } from './analysis/fixes/moves';
export { compose } from './analysis/fixes/compose';
export {
  isPreferred,
  textAfter,
  withChanges,
  type FileEdit,
  type Fix,
  type Grade,
} from './model/fix';
export { decode } from './base/files/decode';
export { gateFix } from './engine/gate';
export { planAsFix, PLAN_TITLE } from './engine/gate/plan';
export { fixAll, type Attempt } from './engine/fix-all';
export { masked, redact } from './base/syntax/secrets';
export { UserConfigError } from './config/user-config-error';
export { HARNESSES } from './harnesses';
export {
  extended,
  historyOf,
  MAX_COMMITS,
  RECENT_COMMITS,
  replay,
  type History,
  type Pause,
} from './analysis/history';
export { pathsEverIn, pathsThatDecide } from './analysis/history/paths';
export { settingsHashOf, type Snapshot } from './analysis/history/versions';
export type { CountTokens } from './base/text/token-counter';
export { countersFrom, TOKENIZERS, type Encoding } from './base/text/tokenizers';
export {
  type FileEntry,
  type FileReader,
  type FolderItem,
  type Host,
  MAX_FILE_BYTES,
} from './base/files/host';
export type { SourceText } from './base/text/source';
export { inspect, withHistory } from './engine/inspect';
export type { Inspection } from './analysis/rules';
export {
  SESSION_KINDS,
  SESSION_NAMES,
  ZONES,
  type InputFile,
  type SessionKind,
  type Zone,
} from './model/assembly';
export { fileAt } from './model/queries';
export type { Location } from './base/text/spans';
export { hasPlaceholders, renderPrompt, type PromptPart } from './model/render';
export { BOM, Lines, linesOf, type Position, type Range } from './base/text/lines';
export { memoize, memoizeText, once } from './base/memoize';
export { abbreviate } from './base/syntax/abbreviate';
export { capitalise, countOf, formatNumber, listOf, percent } from './base/text/wording';
export type * from './features/picture/shape';
