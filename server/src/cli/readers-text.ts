import { describeReading, listOf, reads, type Reading, type ReaderTable } from '../core';
import { printable, styled, type Style } from './terminal';

const widest = (texts: readonly string[]): number =>
  Math.max(0, ...texts.map(({ length }) => length));

function styleOf({ status, isFault }: Reading): Style | undefined {
  if (isFault) return 'red';
  return status === 'not-loaded' ? 'dim' : undefined;
}

/** Each file, and under it the agents. Those that seem unused share a line. */
export function readersText({ harnesses, files, unmirrored }: ReaderTable): string[] {
  const width = widest(harnesses.flatMap(({ name, evidence }) => (evidence ? name : [])));
  const lineOf = (name: string, text: string): string =>
    printable(`  ${name.padEnd(width)}  ${text}`.trimEnd());
  const used = harnesses.flatMap(({ name, evidence }) => (evidence ? lineOf(name, evidence) : []));

  const blocks = files.map((file) => {
    const all = harnesses.map((harness, index) => ({
      ...harness,
      ...(file.readers[index] as Reading),
    }));
    const shown = all.filter(({ evidence }) => evidence !== null);
    const others = all
      .filter((each) => each.evidence === null && reads(each))
      .map(({ name }) => name);
    const verdictWidth = widest(shown.map((each) => describeReading(file, each)));
    return [
      '',
      styled('bold', printable(file.title)),
      ...shown.map((each) =>
        styled(
          styleOf(each),
          lineOf(each.name, `${describeReading(file, each).padEnd(verdictWidth)}  ${each.detail}`),
        ),
      ),
      ...(others.length > 0 ? [styled('dim', `  ${listOf(others)} would read it, if used.`)] : []),
    ];
  });
  const unused = harnesses.flatMap(({ name, evidence }) => (evidence ? [] : name));
  const others = unmirrored.map(({ title, agent }) => printable(`  ${title}: for ${agent}`));
  return [
    styled('bold', used.length > 0 ? 'Used here' : 'There is no sign of which agent is used here.'),
    ...used,
    ...(unused.length > 0 ? [styled('dim', `  No sign of ${listOf(unused)}.`)] : []),
    ...blocks.flat(),
    ...(others.length > 0
      ? ['', styled('bold', 'For agents that are not mirrored'), ...others]
      : []),
  ];
}
