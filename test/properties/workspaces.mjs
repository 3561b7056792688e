import fc from 'fast-check';
import { BOUNDARY, STAMP } from '../support/workspace.mjs';

/** Shrinking a whole workspace takes minutes, so a failure is reported as found. */
export const SEEDED = { seed: 20_260_304, numRuns: 60, endOnFailure: true };

const line = fc.oneof(
  { weight: 6, arbitrary: fc.lorem({ maxCount: 12 }) },
  { weight: 3, arbitrary: fc.constant('') },
  {
    weight: 2,
    arbitrary: fc
      .tuple(fc.constantFrom('# ', '## ', '### ', '- ', '  - ', '1. ', '> '), fc.lorem())
      .map((parts) => parts.join('')),
  },
  {
    weight: 2,
    arbitrary: fc.constantFrom(
      STAMP,
      `- ${STAMP}`,
      'You must never do that.',
      '🦀🦀 必須 ünï 🦀',
      '  ',
      '```',
      '---',
      '| a | b |\n|---|---|',
    ),
  },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      BOUNDARY,
      '- Scoped <!-- project: a -->',
      'Current time: 14:05',
      'lone\rreturn',
    ),
  },
);

export const markdown = fc
  .record({
    mark: fc.constantFrom('', '', '\uFEFF'),
    lines: fc.array(line, { maxLength: 40, size: 'max' }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    isEnded: fc.boolean(),
  })
  .map(
    ({ mark, lines, lineEnd, isEnded }) =>
      mark + (lines.join('\n') + (isEnded ? '\n' : '')).replaceAll('\n', lineEnd),
  );

export const files = fc.record(
  Object.fromEntries(
    ['AGENTS.md', 'SOUL.md', 'USER.md', 'HEARTBEAT.md', 'MEMORY.md'].map((name) => [
      name,
      markdown,
    ]),
  ),
  { requiredKeys: ['SOUL.md'], noNullPrototype: true },
);

export const userConfig = fc.record({
  harness: fc.constantFrom('openclaw@2026.5.28', 'openclaw@2026.7.35', 'openclaw@2026.9.6'),
  options: fc.record({
    bootstrapMaxChars: fc.oneof(fc.integer({ min: 1, max: 1200 }), fc.constant(20_000)),
    bootstrapTotalMaxChars: fc.oneof(fc.integer({ min: 1, max: 3000 }), fc.constant(60_000)),
  }),
});
