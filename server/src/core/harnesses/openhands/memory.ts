import { memoize } from '../../base/memoize';
import { sum } from '../../base/sum';
import type { SourceText } from '../../base/text/source';
import { lengthOf, textAt, type Span } from '../../base/text/spans';
import { fromSource, generated, join, textOf, type Traced } from '../../base/text/traced';
import type { FileSection, InputFile, Limit, Pool } from '../../model/assembly';
import { fileSection } from '../../toolkit/sections';
import { closingTag, introduction } from './builtins';
import {
  faulty,
  openFile,
  sentFile,
  skipped,
  type AssembledPart,
  type Readable,
  type Site,
} from './files';
import { memoryPathIn } from './locations';
import { codePoints, readSpan, splitLines, stripSpan } from './python-text';
import type { Settings } from './settings';

const LIMIT: Limit = { value: 6000, unit: 'code points', source: 'fixed in OpenHands' };
const NOTICE = '[earlier memory truncated]';
const SEPARATOR = '\n\n';

interface Tier {
  readonly file: Readable;
  /** With its line end. */
  readonly header: string;
  readonly span: Span;
  readonly body: Traced;
  readonly size: number;
}

const contentOf = memoize((source: SourceText) => {
  const span = stripSpan(source.text);
  const body = readSpan(source, span);
  return { span, body, size: codePoints(textOf(body)) };
});

/** An equal share for each, and what one does not need goes to the others, the user's first. */
function sharesOf(tiers: readonly Tier[], room: number): number[] {
  const equal = Math.floor(room / tiers.length);
  let spare = room - sum(tiers.map(({ size }) => Math.min(size, equal)));
  return tiers.map(({ size }) => {
    if (size <= equal) return size;
    const extra = Math.min(spare, size - equal);
    spare -= extra;
    return equal + extra;
  });
}

/** The notice, then as many of the last lines as fit. */
function cutFromTop({ file, span }: Tier, share: number): { body: Traced; lost: Span } {
  const { text } = file.source;
  const lines = splitLines(text, span);
  let room = share - NOTICE.length;
  const lastLost = lines.findLastIndex((line) => (room -= codePoints(textAt(text, line)) + 1) < 0);
  const kept = lines.slice(lastLost + 1);
  return {
    body: join([generated(NOTICE), ...kept.map((line) => fromSource(text, line))], '\n'),
    lost: { start: span.start, end: kept[0]?.start ?? span.end },
  };
}

function applyLimits(tiers: readonly Tier[]): AssembledPart & { pool: Pool } {
  const overhead = tiers.map(({ header }) => header).join(SEPARATOR).length;
  const shares = sharesOf(tiers, LIMIT.value - overhead);
  const budgeted = tiers.map((tier, index) => {
    const share = shares[index] ?? 0;
    return { lost: undefined, ...tier, ...(tier.size > share && cutFromTop(tier, share)) };
  });
  const pool: Pool = {
    name: 'memory',
    limit: LIMIT,
    used: overhead + sum(tiers.map(({ size }) => size)),
    isEstimate: false,
    spenders: budgeted.map(({ file, body }) => ({
      path: file.path,
      charged: codePoints(textOf(body)),
    })),
  };
  const files = budgeted.map(({ file, body, lost, size }): InputFile => {
    if (!lost) return sentFile(file, body);
    const cut = sentFile(file, body, [{ span: lost, reason: 'limit' }]);
    return { ...cut, status: 'truncated', budget: { used: size, limit: LIMIT }, cutBy: pool };
  });
  const sections = budgeted.map(({ file: { path }, header, body }): FileSection =>
    fileSection('volatile', path, body, { opening: header }),
  );
  return { sections, files, pool };
}

export function memoryContext(site: Site, settings: Settings): AssembledPart & { pools: Pool[] } {
  const places = [
    [site.host.home, '# User memory (~/.openhands/memory/MEMORY.md)\n'],
    [settings.workingDir, '# Project memory (.openhands/memory/MEMORY.md)\n'],
  ] as const;
  const tiers: Tier[] = [];
  const unused: InputFile[] = [];
  for (const [folder, header] of places) {
    const file = openFile(site, memoryPathIn(site.host, folder));
    if (!file) continue;
    if (!settings.loads.memory) unused.push(skipped(file, 'the option load_memory is off'));
    else if (file.error !== undefined) unused.push(faulty(file, file.error));
    else if (lengthOf(contentOf(file.source).span) === 0) unused.push(skipped(file, 'it is blank'));
    else tiers.push({ file, header, ...contentOf(file.source) });
  }
  if (tiers.length === 0) return { sections: [], files: unused, pools: [] };

  const { sections, files, pool } = applyLimits(tiers);
  const tag = 'MEMORY_CONTEXT';
  return {
    sections: [introduction(tag, 91), ...sections, closingTag(tag, '\n')],
    files: [...files, ...unused],
    pools: [pool],
  };
}
