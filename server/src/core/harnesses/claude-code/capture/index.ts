// What Claude Code's transcripts and requests say of its prompt.
import { byAlignment } from '../../../analysis/captures/align';
import { memoize, once } from '../../../base/memoize';
import type { Assembly, SessionKind } from '../../../model/assembly';
import type { Captured, CaptureSupport, Mismatch } from '../../../model/capture';
import { DEFAULT_STYLE } from '../../../toolkit/output-styles';
import type { Inputs } from '../assemble';
import { DEFAULT_MODEL } from '../builtins';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { findTranscript, isWorkingFolder } from './find';
import { asCaptured, pairOf, withTodaysFiles, type Pair } from './fit';
import { folderIn, styleIn, type Part } from './parts';
import { partsOfText, REQUEST } from './request';
import { hadOtherArguments } from './system-prompt';
import { readTranscript, TRANSCRIPT } from './transcript';
import { unprovableIn } from './unprovable';

const partsOf = memoize(
  ({ parts, blocks }: Captured): readonly Part[] =>
    (parts as readonly Part[] | undefined) ?? partsOfText(blocks.join('\n')),
);

/** A setting may give an alias such as `opus`, and a request does not name the size of the window. */
const withoutWindow = (model: string): string => model.replace(/\[.*\]$/, '');

function mismatchesOf(context: LaunchContext, pair: Pair, { run, model }: Captured): Mismatch[] {
  const { host, cwd } = context;
  const folder = run?.workspace ?? folderIn(pair.reminders) ?? cwd;
  const isOtherModel =
    context.model !== DEFAULT_MODEL && model && !model.includes(withoutWindow(context.model));
  const hadStyle = styleIn(pair.reminders) !== undefined;
  const reasons = [
    isOtherModel && `its built-in text is for ${model}, and the model is now ${context.model}`,
    hadStyle !== (pair.inputs.style.name !== DEFAULT_STYLE) &&
      `it was made ${hadStyle ? 'with' : 'without'} an output style, which rewords the system prompt`,
    hadOtherArguments(context, pair.system) &&
      'it was started with other arguments for the system prompt',
  ].filter((reason) => typeof reason === 'string');
  const mismatches = reasons.map((reason): Mismatch => ({ of: 'config', reason }));
  return isWorkingFolder(host, cwd, folder)
    ? mismatches
    : [{ of: 'workspace', reason: 'it is of another working folder' }, ...mismatches];
}

export function capturesOf(
  context: LaunchContext,
  inputs: Inputs,
  assemble: (session: SessionKind) => Assembly,
): CaptureSupport {
  const pairs = new WeakMap<Captured, Pair>();
  function pairWith(captured: Captured): Pair {
    const { model: sent = context.model, time } = captured;
    const model = sent === withoutWindow(context.model) ? context.model : sent;
    const pair =
      pairs.get(captured) ?? pairOf({ ...context, model }, inputs, partsOf(captured), time);
    pairs.set(captured, pair);
    return pair;
  }
  return {
    howTo: `Send ${NAME} a message in this folder, and its transcript is used for the main session.`,
    selectors: () => [REQUEST],
    readLog: readTranscript,
    findLog: (logs, session) => (session === 'main' ? findTranscript(logs, context) : undefined),
    unprovable: (captured) =>
      partsOf(captured).length > 0 ? unprovableIn(pairWith(captured)) : [],
    fit(captured, session) {
      if (partsOf(captured).length === 0) return byAlignment(NAME, assemble).fit(captured, session);
      if (captured.run?.session === 'subagent')
        return { error: "it is a subagent's, and only one of the main session can be used" };
      if (session !== 'main')
        return { error: 'it is of the main session, and a subagent has another prompt' };
      const pair = pairWith(captured);
      return {
        mismatches: mismatchesOf(context, pair, captured),
        withTodaysFiles: once(() => withTodaysFiles(pair, captured.format !== TRANSCRIPT)),
        asCaptured: () => asCaptured(pair),
      };
    },
  };
}
