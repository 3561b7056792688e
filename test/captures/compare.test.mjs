import { expect, test } from 'vitest';
import { compare, offersFor, parseAgainst } from '../../server/src/core';
import { hostWith, inspectFiles, pathOf, release } from '../support/workspace.mjs';
import { anthropicBody, NEW, OLD, promptFor, TRACE, traceFor } from './stand-in.mjs';

const THEN = { 'AGENTS.md': '# Rules\nBe brief.', 'SOUL.md': 'Calm.', 'MEMORY.md': 'Gate.' };
const NOW = { 'AGENTS.md': '# Rules\nBe kind.', 'SOUL.md': 'Calm.', 'USER.md': 'Ada.' };

const against = (what, extras, revisionAt) =>
  compare(inspectFiles({ ...NOW, ...extras }, release(NEW)), parseAgainst(what), revisionAt);
const brief = (changes) => changes.map(({ change, title }) => `${change} ${title}`);
const hidden = ({ before, after }) => [before, after].map(({ text }) => text.includes('not shown'));

test('a capture is the past, and lends its built-in text to the present', () => {
  const comparison = against('capture:body.json', {
    'body.json': JSON.stringify(anthropicBody(THEN)),
  });
  const { before, after, files, sections, firstDifference, tokens } = comparison;
  expect([before.text, after.text]).toEqual([promptFor(THEN), promptFor(NOW)]);
  expect(brief([...files, ...sections])).toEqual([
    'lost MEMORY.md',
    'gained USER.md',
    'changed AGENTS.md',
  ]);
  expect(firstDifference).toMatchObject({
    author: 'user',
    source: { title: 'AGENTS.md', line: 2 },
  });
  expect(tokens.total.isEstimate).toBe(false);
});

test("against an older capture than the one in use, the harness's own changes show", () => {
  const old = promptFor(NOW).replace('Opens a file', 'Reads a file');
  const { sections, firstDifference } = against('capture:old.txt', {
    'old.txt': old,
    [TRACE]: traceFor(NOW),
  });
  expect([brief(sections), firstDifference.author]).toEqual([['changed Tooling'], 'harness']);
});

test('the capture in use is offered', () => {
  const extras = { [TRACE]: traceFor(NOW) };
  const offer = offersFor(inspectFiles({ ...NOW, ...extras })).at(-1);
  expect(offer.against).toBe(`capture:${pathOf(TRACE)}`);
  expect(against(offer.against, extras).isSame).toBe(true);
});

test('a missing capture is named', () => {
  expect(() => against('capture:gone.json')).toThrow(
    /gone\.json cannot be used: it does not exist/,
  );
});

test('other comparisons have real built-in text on both sides, or on neither', () => {
  const extras = { [TRACE]: traceFor(THEN) + traceFor(THEN, { session: 'subagent' }) };
  expect(hidden(against('session:subagent', extras))).toEqual([false, false]);
  expect(hidden(against('session:cron', extras))).toEqual([true, true]);
  expect(hidden(against(`harness:openclaw@${OLD}`, extras))).toEqual([true, true]);
  const { files } = hostWith(THEN);
  const revision = {
    name: 'HEAD',
    files: { ...files, open: hostWith(extras).files.open },
    borrowed: new Set(),
    isTracked: () => true,
  };
  expect(against('git:HEAD', extras, () => revision).before.text).toBe(promptFor(THEN));
});
