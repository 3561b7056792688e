// Runs the user's installed program once, against a stand-in, and keeps the prompt that it sends.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {
  countOf,
  gitRootOf,
  isWithin,
  recordingPathOf,
  recordingText,
  redact,
  selectorsOf,
  type Captured,
  type Inspection,
  type Recorder,
} from '../../core';
import { writePrivateFile } from '../private-file';
import { findProgram, type Program } from './program';
import { runProgram } from './run';
import { ScratchFolder } from './scratch';
import { startStandIn } from './stand-in';

const TIME_LIMIT_SECONDS = 120;

/** Nothing was recorded. The message is for the user. */
export class RecordError extends Error {}

export interface Recording {
  /** What will be run, and on what, as sentences. */
  readonly announcement: readonly string[];
  /** A run may add to them. */
  readonly caveats: readonly string[];
  /** Gives the path of the capture. */
  run(signal: AbortSignal, seconds?: number): Promise<string>;
}

async function capture(
  prompt: Inspection,
  recorder: Recorder,
  program: Program,
  signal: AbortSignal,
  onLeftover: (folder: string) => void,
): Promise<Captured> {
  const { host, discovery, session } = prompt;
  const selectors = discovery.captures ? selectorsOf(discovery.captures, session) : [];
  const scratch = new ScratchFolder();
  const restore = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? scratch.restore(value) : value;
  // A program may first ask a model something small, with no tools.
  const standIn = await startStandIn((body) =>
    selectors.map((each) => each.read(body)).find((each) => each?.toolSchemas),
  );
  let run: ReturnType<typeof runProgram> | undefined;
  // An editor that closes takes its language server down in the middle of a recording.
  const abandon = (): void => {
    void run?.stop();
    scratch.remove();
  };
  process.once('exit', abandon);
  try {
    const time = Date.now();
    const plan = recorder.plan({ url: standIn.url, place: scratch.place });
    const [home, temporary] = [scratch.place(host.home), path.join(scratch.root, '.tmp')];
    scratch.layOut(plan);
    for (const folder of [home, temporary]) fs.mkdirSync(folder, { recursive: true });
    const env = {
      PATH: program.searchPath,
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      TEMP: temporary,
      ...plan.env,
    };
    signal.throwIfAborted();
    run = runProgram(program.file, plan.args, scratch.place(plan.cwd), env);
    const outcome = await Promise.race([
      standIn.prompt,
      run.ended,
      once(signal, 'abort').then(() => undefined),
    ]);
    signal.throwIfAborted();
    if (typeof outcome !== 'object')
      throw new RecordError(redact(scratch.restore(`${program.file} ${outcome}`)));
    return {
      ...(JSON.parse(JSON.stringify(outcome), restore) as Captured),
      time,
      withheld: plan.withheld,
      version: program.version,
    };
  } finally {
    await run?.stop();
    standIn.stop();
    process.off('exit', abandon);
    if (!(await scratch.removeOnceQuiet())) onLeftover(scratch.root);
  }
}

/** Throws a `RecordError` where no recording can be made. It runs nothing yet. */
export function prepareRecording(prompt: Inspection): Recording {
  const { host, harness, workspace, inspectOptions, discovery, session } = prompt;
  const recorder = discovery.captures?.recorder;
  if (host.untrustedRoot !== undefined)
    throw new RecordError('Nothing is run for a workspace that is not trusted.');
  if (!recorder)
    throw new RecordError(
      `${harness.name} is not recorded. ${discovery.captures?.howTo ?? 'Choose a request of its as the capture.'}`,
    );
  if (session !== 'main') throw new RecordError('Only the main session can be recorded.');
  const folders = [inspectOptions.root, workspace.folder].flatMap((each) => [
    each,
    gitRootOf(host, each) ?? each,
  ]);
  // The home folder may be open, or be a repository, and is where programs get installed.
  const program = findProgram(
    recorder.program,
    folders.filter((each) => !isWithin(host, each, host.home) || each === workspace.folder),
  );
  if (!program)
    throw new RecordError(
      `There is no "${recorder.program}" on PATH outside this workspace. Install ${harness.name} first.`,
    );
  const { args, copies } = recorder.plan({ url: '', place: (each) => each });
  const caveats = [...recorder.caveats];
  const onLeftover = (folder: string): void =>
    void caveats.push(`The scratch folder ${folder} could not be removed. Please delete it.`);
  return {
    announcement: [
      `This runs ${[program.file, ...args].join(' ')} once.`,
      `It gets a scratch home with copies of ${countOf(copies.length, 'files')}, and a stand-in on this machine for its provider. None of your keys, hooks, plugins or MCP servers is carried over, and no file of yours is changed.`,
    ],
    caveats,
    async run(signal, seconds = TIME_LIMIT_SECONDS) {
      const limit = AbortSignal.timeout(Math.ceil(1000 * seconds));
      try {
        const file = recordingPathOf(prompt);
        writePrivateFile(
          file,
          recordingText(
            await capture(prompt, recorder, program, AbortSignal.any([signal, limit]), onLeftover),
          ),
        );
        return file;
      } catch (error) {
        if (signal.aborted) throw new RecordError('The recording was cancelled.');
        if (limit.aborted)
          throw new RecordError(
            `${program.file} sent no request within ${countOf(seconds, 'seconds')}, and was stopped.`,
          );
        throw error instanceof Error && 'errno' in error
          ? new RecordError(`Nothing was recorded: ${error.message}`)
          : error;
      }
    },
  };
}
