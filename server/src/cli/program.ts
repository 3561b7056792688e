import { Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { UserConfigError, SESSION_KINDS, TOKENIZERS } from '../core';
import { FORMATS } from './check-formats';
import { commandHelp, programHelp } from './help';
import { userConfigFrom, UsageError } from './open-folder';
import { printable, printLines } from './terminal';

const COULD_NOT_RUN = 2;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const program = new Command('prompt-inspector')
  .description("Shows exactly what an agent harness makes of a workspace's instruction files.")
  .version(version)
  .showHelpAfterError('Run with --help for the commands and their options.')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', programHelp)
  .exitOverride()
  .option(
    '--harness <id[@version]>',
    'the harness, and the release to mirror; check takes several',
    collect,
  )
  .option('--agent <id>', 'an agent that the config defines')
  .addOption(new Option('--session <kind>', 'the kind of session').choices(SESSION_KINDS))
  .option('--capture <file>', 'a real prompt to take the built-in text from; or "auto" or "off"')
  .addOption(
    new Option(
      '--tokenizer <name>',
      "how to count tokens, if not as the harness's model does",
    ).choices(TOKENIZERS),
  )
  .option('--context-window <tokens>', "the model's, to show the prompt's share of it", Number)
  .option('--set <key=value>', 'a launch option, as JSON or else a string; repeatable', collect);

type Run<Flags> = (folder: string, flags: Flags) => Promise<void> | void;

/** A command's code loads only when it runs, and with it the libraries that it alone needs. */
function folderCommand<Flags>(
  name: string,
  load: () => Promise<{ run: Run<Flags> }>,
  isDefault = false,
): Command {
  return program
    .command(name, { isDefault })
    .argument('[dir]', 'a workspace, or a folder that holds some', '.')
    .addHelpText('after', () => commandHelp(name))
    .action(async (folder: string, _flags, command: Command) => {
      const { run } = await load();
      // Only the command itself knows the options of its parent.
      await run(folder, command.optsWithGlobals() as Flags);
    });
}

folderCommand('inspect', () => import('./inspect'), true)
  .description('list the sections in prompt order, with their sizes (the default)')
  .option('--all', 'instead, show which agent reads which file')
  .option('--no-history', 'do not read the commits, on which some findings rest')
  .option('--json', 'print a report for scripts');

folderCommand('render', () => import('./render'))
  .description('print the final prompt and nothing else')
  .addOption(
    new Option('--zone <zone>', 'only this side of the cache boundary').choices([
      'stable',
      'volatile',
    ]),
  );

folderCommand('check', () => import('./check'))
  .description('print the diagnostics; exit with 1 if there is an error or a warning')
  .addOption(
    new Option('--format <format>', 'how to print them')
      .choices(Object.keys(FORMATS))
      .default('text'),
  )
  .option('--since <ref>', 'only what is new since that revision, such as origin/main')
  .option('--fix', 'first apply the safe fixes, which need no judgement and stay in the folder')
  .option('--unsafe-fixes', 'with --fix, also move text, add imports and raise limits')
  .option('--dry-run', 'print the diff that --fix would make, and write nothing')
  .option('--no-history', 'do not read the commits, which add a finding and can silence another');

folderCommand('diff', () => import('./diff'))
  .description('compare the final prompt with a revision, a release, a session or a capture')
  .requiredOption('--against <what>', 'git:REF, harness:ID[@VERSION], session:KIND or capture:FILE')
  .option('--json', 'print a report for scripts');

folderCommand('cache', () => import('./cache'))
  .description('show what history says spoils the cache, and the few moves that would keep it')
  .option('--json', 'print a report for scripts')
  .option('--apply', 'make those moves')
  .option('--price <amount>', "the model's price for a million input tokens", Number)
  .option('--tokens-per-second <speed>', 'how fast a local model reads a prompt', Number);

folderCommand('verify', () => import('./verify'))
  .description('compare our prediction with the newest real prompt; exit with 1 if it differs')
  .option('--json', 'print a report for scripts');

folderCommand('record', () => import('./record'))
  .description('run your OpenClaw or Gemini CLI once, in a scratch home, for its real prompt')
  .option('--timeout <seconds>', 'how long to wait for its request (default: 120)', Number);

const hook = program
  .command('hook')
  .description(
    'after an agent writes, tell it what its prompt has lost; reads the event on standard input',
  )
  .addHelpText('after', () => commandHelp('hook'))
  .action(async () => (await import('../node/hook')).runHook());

for (const [name, description] of [
  ['install', 'have a harness run the hook after each write'],
  ['uninstall', 'stop that'],
] as const) {
  hook
    .command(name)
    .description(description)
    .argument('<harness>', 'claude-code, codex, gemini-cli or openclaw')
    .action(async (id: string) => {
      const { setHook } = await import('../node/hook/install');
      const { done, advice = [], command } = setHook(id, name === 'install');
      printLines([done, advice, command ? `  ${command}` : []].flat().map(printable));
    });
}

program
  .command('lsp')
  .description('run the language server, for any editor')
  .option('--stdio', 'talk over standard input and output (the default)')
  .option('--clientProcessId <pid>', 'exit when this process does')
  .action(async (_flags, command: Command) => {
    const { serve } = await import('../lsp/server');
    serve(userConfigFrom(command.optsWithGlobals()));
  });

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  const isDone = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = isDone ? 0 : COULD_NOT_RUN;
  if (error instanceof CommanderError) return;
  const isExpected = error instanceof UsageError || error instanceof UserConfigError;
  console.error(isExpected ? `error: ${printable(error.message)}` : error);
});
