import { Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { ChoiceError, SESSION_KINDS } from '../core';
import { cache } from './cache';
import { check } from './check';
import { FORMATS } from './check-formats';
import { diff } from './diff';
import { commandHelp, programHelp } from './help';
import { inspectCommand } from './inspect';
import { render } from './render';
import { choicesFrom, UsageError } from './request';
import { printable } from './terminal';

const COULD_NOT_RUN = 2;

const program = new Command('prompt-inspector')
  .description("Shows exactly what an agent harness makes of a workspace's instruction files.")
  .version(version)
  .showHelpAfterError('Run with --help for the commands and their options.')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', programHelp)
  .exitOverride()
  .option('--harness <id[@version]>', 'the harness, and the release of it to mirror')
  .option('--agent <id>', 'an agent that the config defines')
  .addOption(new Option('--session <kind>', 'the kind of session').choices(SESSION_KINDS))
  .option('--capture <file>', 'a real prompt to take the built-in text from; or "auto" or "off"')
  .option(
    '--set <key=value>',
    'a launch option, as JSON or else a string; repeatable',
    (pair: string, earlier: string[] = []) => [...earlier, pair],
  );

/** Commander passes the command itself last, and only that knows the options of its parent. */
function folderCommand<Flags>(
  name: string,
  run: (folder: string, flags: Flags) => Promise<void> | void,
  isDefault = false,
): Command {
  return program
    .command(name, { isDefault })
    .argument('[dir]', 'a workspace, or a folder that holds some', '.')
    .addHelpText('after', () => commandHelp(name))
    .action((folder: string, _flags, command: Command) =>
      run(folder, command.optsWithGlobals() as Flags),
    );
}

folderCommand('inspect', inspectCommand, true)
  .description('list the sections in prompt order, with their sizes (the default)')
  .option('--all', 'instead, show which agent reads which file')
  .option('--json', 'print a report for scripts');

folderCommand('render', render)
  .description('print the final prompt and nothing else')
  .addOption(
    new Option('--zone <zone>', 'only this side of the cache boundary').choices([
      'stable',
      'volatile',
    ]),
  );

folderCommand('check', check)
  .description('print the diagnostics; exit with 1 if there is an error or a warning')
  .addOption(
    new Option('--format <format>', 'how to print them')
      .choices(Object.keys(FORMATS))
      .default('text'),
  )
  .option('--fix', 'first apply the fixes that leave the model every line that it has')
  .option('--no-history', 'do not read the commits, which add a finding and can silence another');

folderCommand('diff', diff)
  .description('compare the final prompt with a revision, a release, a session or a capture')
  .requiredOption('--against <what>', 'git:REF, harness:ID[@VERSION], session:KIND or capture:FILE')
  .option('--json', 'print a report for scripts');

folderCommand('cache', cache)
  .description('show what history says spoils the cache, and the few moves that would keep it')
  .option('--json', 'print a report for scripts')
  .option('--apply', 'make those moves')
  .option('--price <amount>', "the model's price for a million input tokens", Number);

program
  .command('lsp')
  .description('run the language server, for any editor')
  .option('--stdio', 'talk over standard input and output (the default)')
  .option('--clientProcessId <pid>', 'exit when this process does')
  .action(async (_flags, command: Command) => {
    const { serve } = await import('../lsp/server');
    serve(choicesFrom(command.optsWithGlobals()));
  });

export function main(): void {
  // A reader such as `head` may close the pipe early, which is no fault of ours.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  // By then all is written, and Node's tidying up would only add to the wait.
  process.once('beforeExit', () => process.exit());

  program.parseAsync().catch((error: unknown) => {
    const isDone = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = isDone ? 0 : COULD_NOT_RUN;
    if (error instanceof CommanderError) return;
    const isExpected = error instanceof UsageError || error instanceof ChoiceError;
    console.error(isExpected ? `error: ${printable(error.message)}` : error);
  });
}
