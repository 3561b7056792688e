import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixesAt } from '../../server/src/core';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { applyFix } from '../support/workspace.mjs';
import { CONFIG, CORE, inspectWith, OUTSIDE } from './llxprt-support.mjs';

const textFrom = (...fragments) =>
  fc
    .array(fc.constantFrom(...fragments), { maxLength: 30, size: 'max' })
    .map((parts) => parts.join(''));

const PROSE = ['\n', '\n\n', '\r\n', '\r', ' ', '  ', '\t', '\uFEFF', 'word', '語😀', '```', '`'];
const MARKUP = ['#', '## ', '- ', '- **', '**:', '1. ', '> '];
const BRACES = ['{{', '}}', '{{MODEL}}', '{{ NOPE }}', '{{TOOL_NAME}}', '{{CURRENT_TIME}}'];
const IMPORTS = [' @a.md ', ' @LLXPRT.md ', ' @gone.md ', ' @prompts/core.md '];
const text = textFrom(...PROSE, ...MARKUP, ...BRACES, ...IMPORTS);

const workspaces = fc.record({
  [CORE]: text,
  [OUTSIDE]: text,
  [`${CONFIG}/LLXPRT.md`]: text,
  'LLXPRT.md': text,
  'a.md': text,
  '.llxprt/.LLXPRT_SYSTEM': text,
  '.llxprt/settings.json': fc.constantFrom(
    '{}',
    '{"experimental":{"jitContext":false},"memoryImportFormat":"flat"}',
  ),
});

const holds = (check) =>
  fc.assert(
    fc.property(workspaces, (files) => check(inspectWith(files), files)),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

/** The rules on plain strings, with none of the bookkeeping of offsets. */
function compress(written) {
  const kept = [];
  let opener;
  for (const line of written.replace(/\r?\n$/, '').split(/\r?\n/)) {
    if (opener !== undefined || line.startsWith('```')) {
      opener = opener === undefined ? line : [opener, '```'].includes(line) ? undefined : opener;
      kept.push(line);
      continue;
    }
    const plain = line.replace(/^(\s*)##+ /, '$1# ').replace(/- \*\*(.*?)\*\*:\s*/s, '- $1: ');
    const indent = /^\s*(?=(?:[-*+]|\d+\.) )/.exec(plain)?.[0] ?? '';
    const tidy = indent + plain.trim().replace(/\s+/g, ' ');
    if (tidy !== '' || kept.at(-1) !== '') kept.push(tidy);
  }
  return kept.join('\n');
}

test('compression by edits equals compression of the string', () => {
  fc.assert(
    fc.property(textFrom(...PROSE, ...MARKUP), (written) => {
      const { sections } = inspectWith({ [CORE]: written }).assembly;
      const body = sections.find(({ kind }) => kind === 'file')?.body ?? [];
      expect(body.map((piece) => piece.text).join('')).toBe(compress(written));
    }),
    { ...SEEDED, numRuns: 600 },
  );
});

test('a move leaves fewer early clocks, and as many in all', () => {
  const early = ({ findings }) => findings.filter(({ match }) => match === 'CURRENT_TIME');
  const clocks = (files) => Object.values(files).join().split('{{CURRENT_TIME}}').length;
  holds((inspection, files) => {
    const fixes = early(inspection)
      .slice(0, 1)
      .flatMap((finding) => fixesAt(inspection, finding));
    for (const fix of fixes.filter(({ title, disabled }) => /^Move/.test(title) && !disabled)) {
      const fixed = applyFix(files, fix);
      expect(early(inspectWith(fixed)).length).toBeLessThan(early(inspection).length);
      expect(clocks(fixed)).toBe(clocks(files));
    }
  });
});

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));
