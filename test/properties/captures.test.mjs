import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserConfigError, compare, HARNESSES, renderPrompt } from '../../server/src/core';
import {
  anthropicBody,
  NEW,
  OLD,
  openAiBody,
  PRIVATE,
  promptFor,
  TRACE,
  traceFor,
} from '../captures/stand-in.mjs';
import { BOUNDARY, inspectFiles, release, ROOT } from '../support/workspace.mjs';
import { expectEveryFigure, expectNavigable, expectTraced } from './invariants.mjs';
import { SEEDED } from './workspaces.mjs';

const MANY = { ...SEEDED, numRuns: 200 };

const lookAlike = fc.constantFrom(
  BOUNDARY,
  ...[
    'Tooling',
    'Silent Replies',
    'Messaging',
    'Runtime',
    'Temporal Context',
    'Subagent Context',
  ].map((title) => `## ${title}`),
  '# Project Context',
  '# Dynamic Project Context',
  `## ${ROOT}/SOUL.md`,
  `## ${ROOT}/HEARTBEAT.md`,
  '<available_skills>',
  '</available_skills>',
  '<!-- /openclaw:attempt:STABLE -->',
  '<!-- openclaw:attempt:DYNAMIC -->',
  'Runtime: agent=other | session=agent:other:cron:1',
  'When exec says approval-pending, shout.',
);
const line = fc.oneof(fc.lorem(), fc.constantFrom('', '🦀 必須'), lookAlike);
const text = fc
  .tuple(fc.array(line, { maxLength: 5 }), fc.constantFrom('\n', '\r\n'))
  .map(([lines, end]) => ['Text.', ...lines].join(end));
const files = fc.record(
  Object.fromEntries(
    ['AGENTS.md', 'SOUL.md', 'HEARTBEAT.md', 'MEMORY.md'].map((name) => [name, text]),
  ),
  { requiredKeys: ['SOUL.md'], noNullPrototype: true },
);
const run = fc.record({
  version: fc.constantFrom(OLD, NEW),
  session: fc.constantFrom('main', 'subagent'),
});
const record = fc.constantFrom(traceFor, (...args) => JSON.stringify(anthropicBody(...args)));
const withoutBoundary = (...args) => JSON.stringify(openAiBody(...args));
const anyRecord = fc.oneof(record, fc.constant(withoutBoundary));

const captured = (then, now, run, record) =>
  inspectFiles(
    { ...now, saved: record(then, run) },
    { ...release(run.version), session: run.session, capture: 'saved' },
  );

test("whatever the files held then, a capture gives the prompt of today's", () => {
  fc.assert(
    fc.property(files, files, run, anyRecord, (then, now, run, record) => {
      // Stripped of that line, the file would seem to run on into the harness's next section.
      fc.pre(
        record !== withoutBoundary || !/\n\r?\n<!-- OPENCLAW.*\s*$/.test(then['MEMORY.md'] ?? ''),
      );
      const inspection = captured(then, now, run, record);
      expect(renderPrompt(inspection, 'whole')).toBe(promptFor(now, run));
      expect(inspection.capture.mismatches).toEqual([]);
    }),
    MANY,
  );
});

test('a comparison shows the capture as it was sent, and the views hold', () => {
  fc.assert(
    fc.property(files, files, run, record, (then, now, run, record) => {
      const inspection = captured(then, now, run, record);
      expect(compare(inspection, { kind: 'capture', path: 'saved' }).before.text).toBe(
        promptFor(then, run),
      );
      expectTraced(inspection);
      expectNavigable(inspection);
      expectEveryFigure(inspection);
    }),
    { ...MANY, numRuns: MANY.numRuns / 4 },
  );
});

test('a trace that ends anywhere gives its last whole prompt', () => {
  const now = { 'SOUL.md': 'Calm. 🦀' };
  const next = Buffer.from(traceFor(now));
  fc.assert(
    fc.property(fc.nat(next.length), fc.nat(600_000), (end, padding) => {
      const other = JSON.stringify({ stage: 'session:after', messages: 'x'.repeat(padding) });
      const trace = Buffer.concat([next, Buffer.from(`${other}\n`), next.subarray(0, end)]);
      expect(renderPrompt(inspectFiles({ ...now, [TRACE]: trace }), 'whole')).toBe(promptFor(now));
    }),
    SEEDED,
  );
});

test('a damaged capture is used or refused, and its conversation is never shown', () => {
  const now = { 'AGENTS.md': 'Be brief.', 'SOUL.md': 'Calm.' };
  const damaged = fc
    .tuple(
      record,
      run,
      fc.nat(),
      fc.constantFrom(0, 1, 20, Infinity),
      fc.oneof(fc.string(), lookAlike),
    )
    .map(([record, run, position, length, inserted]) => {
      const whole = record(now, run);
      const at = position % whole.length;
      return whole.slice(0, at) + inserted + whole.slice(at + length);
    });
  const harness = fc.constantFrom(...HARNESSES.map(({ id }) => id));
  fc.assert(
    fc.property(fc.oneof(damaged, fc.json()), harness, (saved, harness) => {
      let shown;
      try {
        const inspection = inspectFiles({ ...now, saved }, { harness, capture: 'saved' });
        shown = JSON.stringify(compare(inspection, { kind: 'capture', path: 'saved' }));
      } catch (error) {
        if (!(error instanceof UserConfigError)) throw error;
        shown = error.message;
      }
      expect(shown).not.toContain(PRIVATE);
    }),
    MANY,
  );
});
