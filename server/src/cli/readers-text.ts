import { listOf, VERDICTS, type Reading, type ReaderTable } from '../core';
import { printable, styled, type Style } from './terminal';

const widest = (texts: readonly string[]): number => Math.max(...texts.map(({ length }) => length));

function styleOf({ status, isFault }: Reading): Style | undefined {
  if (isFault) return 'red';
  return status === 'not-loaded' ? 'dim' : undefined;
}

/** Each file, and under it the agents. Those that seem unused and do not read it share a line. */
export function readersText({ harnesses, files }: ReaderTable): string[] {
  const width = widest(harnesses.map(({ name }) => name));
  const lineOf = (name: string, text: string): string =>
    printable(`  ${name.padEnd(width)}  ${text}`.trimEnd());
  const used = harnesses.flatMap(({ name, evidence }) => (evidence ? lineOf(name, evidence) : []));

  const blocks = files.map(({ title, readers }) => {
    const all = harnesses.map((harness, index) => ({ ...harness, ...(readers[index] as Reading) }));
    const shown = all.filter(
      ({ evidence, status }) => evidence !== null || status !== 'not-loaded',
    );
    const rest = all.filter((each) => !shown.includes(each)).map(({ name }) => name);
    const verdictWidth = widest(shown.map(({ status }) => VERDICTS[status]));
    return [
      '',
      styled('bold', printable(title)),
      ...shown.map((each) =>
        styled(
          styleOf(each),
          lineOf(each.name, `${VERDICTS[each.status].padEnd(verdictWidth)}  ${each.detail}`),
        ),
      ),
      ...(rest.length > 0 ? [styled('dim', `  Not read by ${listOf(rest, rest.length)}.`)] : []),
    ];
  });
  return [
    styled('bold', used.length > 0 ? 'Used here' : 'There is no sign of which agent is used here.'),
    ...used,
    ...blocks.flat(),
  ];
}
