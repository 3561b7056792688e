// What a fix does to the prompt of each reader, in each kind of session.
import { builtinLost, linesLost, type SentLine } from '../../analysis/fixes/kept-lines';
import { isRead, simulate, totalOmitted, type SessionOutcome } from '../../analysis/fixes/proof';
import { ruleLinesOf } from '../../analysis/fixes/rule-lines';
import { sentSecrets } from '../../analysis/rules/secret-in-prompt';
import { realPathOf } from '../../base/files/paths';
import { overlapsAny, textAt } from '../../base/text/spans';
import { capitalise, countOf, listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import { SESSION_NAMES, type Assembly } from '../../model/assembly';
import { withChanges, type FileEdit } from '../../model/fix';
import { fileAt } from '../../model/queries';
import type { Host } from '../../base/files/host';
import { affectedReaders } from './affected';
import { isRespelling, transfersIn, type Transfer } from './transfers';
import type { GateContext, GateVerdict } from './verdict';

const MAX_NAMED = 3;

interface Outcome extends SessionOutcome {
  readonly prompt: ResolvedPrompt;
}

/** "Codex", "Codex started in api", "OpenClaw's agent night", "OpenClaw in group chats". */
function whoIs({ shown }: GateContext, outcomes: readonly Outcome[]): string {
  const names = [...new Set(outcomes.map(({ prompt }) => prompt.harness))].map((harness) => {
    const own = outcomes.filter(({ prompt }) => prompt.harness === harness);
    const common = (nameOf: (outcome: Outcome) => string | false | undefined, lead: string) => {
      const all = own.map(nameOf);
      return all.every(Boolean)
        ? `${lead} ${listOf([...new Set(all as string[])], MAX_NAMED)}`
        : '';
    };
    return [
      harness.name,
      common(({ prompt }) => prompt.workspace.agent, "'s agent"),
      common(({ prompt }) => prompt.startedIn && shown(prompt.startedIn), ' started in'),
      own.some(({ session }) => session === 'main')
        ? ''
        : common(({ session }) => SESSION_NAMES[session], ' in'),
    ].join('');
  });
  // A name that has a list of its own reads best last.
  return listOf(
    names.sort((a, b) => a.length - b.length),
    names.length,
  );
}

/** A line that is corrected where it stands is not lost, and nor is an import as such. */
function isReworded({ file, span }: SentLine, change: FileEdit, givesText: boolean): boolean {
  const isImport = /^\s*@\S+\s*$/.test(textAt(file.source?.text ?? '', span));
  return change.edits
    .filter(({ span: { start, end } }) => start < span.end && span.start < end)
    .some((edit) => (givesText ? isRespelling(change, edit) : isImport || edit.text.trim() !== ''));
}

const rulesAmong = (lost: readonly SentLine[]): SentLine[] =>
  lost.filter(({ file, span }) => file.source && overlapsAny(ruleLinesOf(file.source), span));

function describeLoss(lost: readonly SentLine[]): string {
  const rules = rulesAmong(lost);
  const files = listOf([...new Set(lost.map(({ file }) => file.title))], MAX_NAMED);
  const among = rules.length > 0 ? `, with ${countOf(rules.length, 'rules')}` : '';
  return `${countOf(lost.length, 'lines')} of ${files}${among}`;
}

function whoLoses(context: GateContext, losers: readonly Outcome[]): string {
  const harnesses = new Set(losers.map(({ prompt }) => prompt.harness));
  if (harnesses.size > 1) return `${harnesses.size} agents lose`;
  const name = whoIs(context, losers);
  return name === losers[0]?.prompt.harness.name ? `${name} loses` : 'some sessions lose';
}

/** "Codex loses 3 rules". */
function briefLoss(
  context: GateContext,
  losers: readonly Outcome[],
  lost: readonly SentLine[],
): string {
  const who = whoLoses(context, losers);
  const rules = rulesAmong(lost).length;
  if (lost.length === 0) return `${who} built-in text`;
  return `${who} ${rules > 0 ? countOf(rules, 'rules') : countOf(lost.length, 'lines')}`;
}

function losses(
  context: GateContext,
  outcomes: readonly Outcome[],
  changes: readonly FileEdit[],
  transfers: readonly Transfer[],
): GateVerdict {
  const real = (path: string): string => realPathOf(context.host, path);
  const donors = new Set(transfers.map(({ from, to }) => from !== to.renamedFrom && from));
  const byFile = new Map(changes.map((each) => [real(each.renamedFrom ?? each.path), each]));
  const isLost = (line: SentLine): boolean => {
    const change = byFile.get(real(line.file.path));
    return !change || !isReworded(line, change, donors.has(change.path));
  };
  const lines = new Map<string, SentLine>();
  const builtins = new Set<string>();
  const onlyDeletes = changes.every(({ edits }) => edits.every(({ text }) => text === ''));
  const losers = outcomes.filter(({ before, after }) => {
    // A repaired skill's entry has its description, in place of whatever stood in for that.
    const isRelisted = ({ file }: SentLine): boolean =>
      file.role === 'listed' && byFile.has(real(file.path)) && isRead(fileAt(after, file.path));
    const lost = linesLost(before, after, onlyDeletes).filter(
      (line) => isLost(line) && !isRelisted(line),
    );
    for (const line of lost) lines.set(`${real(line.file.path)} ${line.span.start}`, line);
    const builtin = lost.length === 0 && builtinLost(before, after);
    if (builtin) builtins.add(builtin);
    return lost.length > 0 || builtin;
  });
  const what = [...(lines.size > 0 ? [describeLoss([...lines.values()])] : []), ...builtins];
  if (losers.length === 0) return {};
  const isCutLess = ({ before, after }: Outcome): boolean =>
    totalOmitted(after, 'limit') < totalOmitted(before, 'limit');
  const memories = new Set(losers.map(({ prompt }) => prompt.discovery.volatilePlace?.path));
  const lost = [...lines.values()];
  return {
    prices: [`${whoIs(context, losers)} would lose ${listOf(what)}`],
    warning: briefLoss(context, losers, lost),
    isExchange:
      builtins.size === 0 &&
      lost.every(({ file }) => memories.has(file.path)) &&
      rulesAmong(lost).length === 0 &&
      losers.every(isCutLess),
  };
}

const readPaths = (host: Host, { files }: Assembly): Set<string> =>
  new Set(files.flatMap((file) => (isRead(file) ? realPathOf(host, file.path) : [])));

/** Text that some readers get must not move to others. Text that nobody gets is meant to arrive. */
function gains(
  context: GateContext,
  changed: Host,
  outcomes: readonly Outcome[],
  transfers: readonly Transfer[],
): GateVerdict {
  const { host, model, shown } = context;
  const reading = outcomes.map((outcome) => ({
    outcome,
    before: readPaths(host, outcome.before),
    after: readPaths(changed, outcome.after),
  }));
  const prices: string[] = [];
  for (const transfer of transfers.filter(({ from, to }) => from !== to.renamedFrom)) {
    const [from, to] = [realPathOf(host, transfer.from), realPathOf(changed, transfer.to.path)];
    const gainers = reading
      .filter(({ before, after }) => after.has(to) && !before.has(from))
      .map(({ outcome }) => outcome);
    if (gainers.length > 0 && reading.some(({ before }) => before.has(from))) {
      const who = capitalise(whoIs(context, gainers));
      return { refusal: `${who} would get text from ${shown(from)} that is not sent there now.` };
    }
    const strangers = gainers.filter(({ before }) =>
      before.files.every(({ path }) => realPathOf(host, path) !== from),
    );
    if (strangers.length > 0) prices.push(`${whoIs(context, strangers)} would get the text too`);
  }
  // An assistant's files say who it is and whom it serves, which is not for a coding agent.
  for (const reader of model.topReaders.checked.filter(({ harness }) => harness.isAssistant)) {
    for (const path of readPaths(host, model.inspect(reader).assembly)) {
      const gainers = reading
        .filter(({ before, after }) => after.has(path) && !before.has(path))
        .flatMap(({ outcome }) => (outcome.prompt.harness.isAssistant ? [] : outcome));
      const what = `${reader.harness.name}'s ${shown(path)}`;
      if (gainers.length > 0) prices.push(`${whoIs(context, gainers)} would get ${what}`);
    }
  }
  return { prices };
}

export function checkPrompts(context: GateContext, changes: readonly FileEdit[]): GateVerdict {
  const changed = withChanges(context.host, changes);
  const outcomes = affectedReaders(context, changes).flatMap((reader) => {
    const prompt = context.model.inspect(reader);
    return simulate(prompt, changes, changed).outcomes.map((each) => ({ prompt, ...each }));
  });
  const leaking = outcomes.filter(({ before, after }) =>
    [...sentSecrets(after)].some((secret) => !sentSecrets(before).has(secret)),
  );
  if (leaking.length > 0) {
    return { refusal: `It would send what looks like a credential to ${whoIs(context, leaking)}.` };
  }
  const transfers = transfersIn(changes);
  const { refusal, prices = [] } = gains(context, changed, outcomes, transfers);
  const { prices: lost = [], warning, isExchange } = losses(context, outcomes, changes, transfers);
  return {
    refusal,
    prices: [...lost, ...prices],
    warning: warning ?? (prices[0] && 'another agent gets it too'),
    isExchange: isExchange && prices.length === 0,
  };
}
