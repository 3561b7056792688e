import { MANUAL_FOLDER } from '../node/manual';

type Example = readonly [args: string, purpose: string];

/** By command. The first of each is also shown in the program's own help. */
const EXAMPLES: Record<string, readonly Example[]> = {
  inspect: [
    ['inspect ./agent', 'what the model gets, and what it loses'],
    ['inspect --session cron', 'the same for a scheduled run'],
    ['inspect --all', 'which agent reads which file'],
    ['inspect --set cwd=packages/api', 'a coding agent started in that folder'],
  ],
  render: [
    ['render > prompt.txt', 'save the final prompt'],
    ['render --zone stable', 'only the part that is cached'],
  ],
  check: [
    ['check --fix', 'make the safe fixes, and list the rest'],
    ['check --dry-run --unsafe-fixes', 'the diff of moves, imports and raised limits too'],
    ['check --since origin/main', 'only what this branch has brought'],
    ['check --format github', 'annotate a pull request'],
    ['check --format sarif', 'a log for code scanning'],
  ],
  diff: [
    ['diff --against git:HEAD', 'what your edits do to the prompt'],
    ['diff --against session:subagent', 'what a sub-agent does not get'],
  ],
  cache: [
    ['cache', 'what keeps spoiling the cache'],
    ['cache --apply', 'move that text'],
  ],
  verify: [['verify', 'whether the real program sent what we predict']],
  hook: [['hook install claude-code', 'tell the agent when its write cuts text']],
  record: [['record', 'get the built-in text from your own install']],
};

function listed(examples: readonly Example[]): string {
  const width = Math.max(...examples.map(([args]) => args.length));
  const lines = examples.map(([args, why]) => `  prompt-inspector ${args.padEnd(width)}  # ${why}`);
  return ['', 'Examples:', ...lines].join('\n');
}

export const commandHelp = (name: string): string => listed(EXAMPLES[name] ?? []);

export const programHelp = (): string =>
  [
    listed(Object.values(EXAMPLES).flatMap((examples) => examples.slice(0, 1))),
    'Exit codes: 0 it ran; 1 check found a problem, or verify a difference; 2 it could not run.',
    `The manual is in ${MANUAL_FOLDER}`,
  ].join('\n\n');
