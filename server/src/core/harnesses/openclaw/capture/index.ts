import type { Captured, CaptureSupport, CaptureMatch } from '../../../model/capture';
import { capturedText, formerAssembly, formerFiles } from '../../../analysis/captures/sections';
import { realPathOf, samePath } from '../../../base/files/paths';
import type { ReadFailure } from '../../../base/files/read-text';
import type { Assembly, SessionKind } from '../../../model/assembly';
import { assemble, type Inputs } from '../assemble';
import { isVacated } from '../config-choice';
import { recorderFor } from '../record';
import { LAST_WITH_TOOLS_FILE, NEWEST_RELEASE } from '../releases';
import { measureBundled } from '../skills/bundled';
import { buildCatalogue } from '../skills/catalogue';
import { skillRoots } from '../skills/roots';
import { formerSections, formerStatus, todayIn } from './former-files';
import type { CaptureInputs } from './inputs';
import { arrange, mergeIntoCapture } from './merge';
import { mismatchesOf } from './mismatches';
import { selectorFor, type Wanted } from './records';
import { findCapture } from './search';
import { formerHead, ownPaths, type OwnPath } from './skills';
import { parseCapture, type ParsedCapture } from './parse';

const HOW_TO =
  'Run "prompt-inspector record", or set diagnostics.cacheTrace.enabled to true in openclaw.json and send the agent a message.';
const CUT_CATALOGUE =
  'The catalogue of skills is over its limit, or was when it was captured, so how much of each entry is sent is an estimate.';
const CUT_CATALOGUE_NOTICE = /^⚠️ Skills /m;
const RELEASE_OF_LINE = { '2026.7': LAST_WITH_TOOLS_FILE, '2026.8': NEWEST_RELEASE };

function wantedIn(context: CaptureInputs, session: SessionKind, ...others: string[]): Wanted {
  const { host, folder, promptFolder, agent } = context;
  const folders = [folder, realPathOf(host, folder), promptFolder, ...others];
  const isWorkspace = (other: string): boolean =>
    folders.some((each) => samePath(host, each, other));
  return { agent: agent.id, session, folders, isWorkspace };
}

/** A named capture may come from the machine that a copied config is of. */
const wantedByName = (context: CaptureInputs, session: SessionKind): Wanted =>
  wantedIn(context, session, ...(context.config.root ? [context.agent.workspace] : []));

/** A hint in other words has no marker, but shows as the one line after an unchanged HEARTBEAT.md. */
function withHintApart(parts: ParsedCapture, { files }: Inputs): ParsedCapture {
  const { volatileFiles, tail, hasChannel } = parts;
  const known = files.find(({ name }) => name === 'HEARTBEAT.md')?.source?.text.trimEnd();
  const at = volatileFiles.lastIndexOf('\n');
  const [file, hint] = [volatileFiles.slice(0, at), volatileFiles.slice(at + 1)];
  const mayLackIt =
    hasChannel || parts.run.session === 'group' || tail[0]?.title === 'Approval hint';
  if (mayLackIt || !known || !file.endsWith(`.md\n${known}`) || !/^\p{L}/u.test(hint)) return parts;
  const section = capturedText('volatile', 'Approval hint', hint);
  return { ...parts, volatileFiles: file, tail: [section, ...tail] };
}

const hasCutCatalogue = ({ head }: ParsedCapture): boolean =>
  CUT_CATALOGUE_NOTICE.test(head.before.at(-1)?.text ?? '');

/** A catalogue that is cut hides the sizes of the bundled entries, so ours are only estimated. */
function unprovable(context: CaptureInputs, captured: Captured): string[] {
  const parts = parseCapture(captured);
  return parts && hasCutCatalogue(parts) ? context.skills.listed.map(({ path }) => path) : [];
}

function withTodaysFiles(
  context: CaptureInputs,
  parts: ParsedCapture,
  ownPath: OwnPath,
  session: SessionKind,
): Assembly {
  const { rules, settings } = context.inputs;
  const { entries = [] } = parts.head;
  const names = new Set(context.skills.listed.map(({ name }) => name));
  const bundled = entries.filter((entry) => !names.has(entry.name) && !ownPath(entry));
  const wasCut = hasCutCatalogue(parts);
  const measured = wasCut ? undefined : measureBundled(bundled.map(({ text }) => text));
  const skills = buildCatalogue(context.skills, settings.skillsLimit, rules, measured);
  const mergeInputs = { parts, rules, bundled, timeZone: settings.timeZone };
  const assembly = assemble({ ...context.inputs, skills }, session, (today) =>
    mergeIntoCapture(mergeInputs, today),
  );
  const isCut = wasCut || skills.files.some(({ cutBy }) => cutBy);
  return isCut ? { ...assembly, caveats: [...assembly.caveats, CUT_CATALOGUE] } : assembly;
}

function asCaptured(
  context: CaptureInputs,
  parts: ParsedCapture,
  ownPath: OwnPath,
  session: SessionKind,
): Assembly {
  const today = assemble(context.inputs, session);
  const known = todayIn(context.host, context.folder, today);
  const stable = [
    ...formerHead(parts.head, 'stable', ownPath),
    ...formerSections(parts.stableFiles, 'stable', known),
  ];
  const volatile = [
    ...parts.dynamicIntroduction,
    ...formerSections(parts.volatileFiles, 'volatile', known),
    ...parts.tail,
  ];
  const files = formerFiles([...stable, ...volatile], today).map((file) => ({
    ...file,
    status: formerStatus(file.source?.text ?? ''),
  }));
  return formerAssembly(today, { ...arrange(parts, stable, volatile), files });
}

function matchCapture(
  context: CaptureInputs,
  captured: Captured,
  session: SessionKind,
): CaptureMatch | ReadFailure {
  const { host, folder, config, agent, release, inputs } = context;
  const found = parseCapture(captured);
  if (!found) return { error: "it lacks the headings and markers of OpenClaw's prompt" };
  const parts = withHintApart(found, inputs);
  const roots = skillRoots(host, folder, config).map((root) => root.folder);
  const ownPath = ownPaths(host, roots, parts.run.workspace);
  const { line = inputs.rules.line } = parts;
  const isMisguessed = release.isGuess && line !== inputs.rules.line;
  return {
    mismatches: mismatchesOf(parts, wantedByName(context, session), inputs.rules, [
      config.root,
      agent.entry,
    ]),
    betterGuess: isMisguessed ? RELEASE_OF_LINE[line] : undefined,
    withTodaysFiles: () => withTodaysFiles(context, parts, ownPath, session),
    asCaptured: () => asCaptured(context, parts, ownPath, session),
  };
}

export const captureSupport = (context: CaptureInputs): CaptureSupport => ({
  howTo: HOW_TO,
  selectors: (session) => [selectorFor(wantedByName(context, session)), selectorFor()],
  find: (session) =>
    findCapture({
      wanted: wantedIn(context, session),
      hasTrajectories: context.release.isGuess || context.inputs.rules.line === '2026.7',
      ...context,
    }),
  recorder: isVacated(context.host, context.config, context.folder)
    ? undefined
    : recorderFor(context),
  unprovable: (captured) => unprovable(context, captured),
  fit: (captured, session) => matchCapture(context, captured, session),
});
