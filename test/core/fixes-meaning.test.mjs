import { describe, expect, test } from 'vitest';
import { applyFix, BOUNDARY, movesOf, release, STAMP, titled } from '../support/workspace.mjs';

const move = (title, userConfig) => (files, selected) =>
  applyFix(files, titled(movesOf(files, Object.keys(files)[0], selected, userConfig), title));

describe('below the boundary', () => {
  const below = move('Move below', release('2026.9.6'));
  const OTHER = 'Last updated: 2026-11-03 09:00';
  const AUDIT = `- **2026-01-15** : Audit\n  - Phase 1\n  - ${STAMP}\n`;
  const COMMENTED = `The router <!-- was:\n\n${STAMP}\n\nignore that --> is fine.\n`;

  test.for([
    ['a nested item', `- Garage\n  - ${STAMP}\n- Attic\n`, `## Garage (continued)\n\n- ${STAMP}\n`],
    [
      'an item with a lead-in',
      `Backups:\n- ${STAMP}\n- Daily\n`,
      `## Backups (continued)\n\n- ${STAMP}\n`,
    ],
    [
      'a paragraph',
      `**Blood test**\n${STAMP}\n\n**Passport**\n${OTHER}\n`,
      `## Other notes\n\n**Blood test**\n${STAMP}\n`,
    ],
    [
      'one of two records',
      `Room: A\n${STAMP}\n\nRoom: B\n${OTHER}\n`,
      `## Other notes\n\nRoom: A\n${STAMP}\n`,
    ],
    ['a dated entry', `## Audits\n\n${AUDIT}`, `## Audits (continued)\n\n${AUDIT}`],
    [
      'a dated section',
      `## 2026-01-15\n\n- Dug.\n- ${STAMP}\n`,
      `## 2026-01-15\n\n- Dug.\n- ${STAMP}\n`,
    ],
    [
      'a rule',
      `- Always end with\n  - ${STAMP}\n`,
      `## Other notes\n\n- Always end with\n  - ${STAMP}\n`,
    ],
    ['a comment', COMMENTED, `## Other notes\n\n${COMMENTED}`],
    [
      'a stamp at the top',
      `${STAMP}\n\n## People\n\n- Mara.\n`,
      `## About this file\n\n${STAMP}\n`,
    ],
    ['a footer', `## Water\n\n- Hose.\n\n---\n_${STAMP}_\n`, `## About this file\n\n_${STAMP}_\n`],
  ])('%s keeps what it belongs to', ([, text, moved]) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const after = below({ 'MEMORY.md': `# Memory\n\n${text}`.replaceAll('\n', lineEnd) }, STAMP);
      expect(after['MEMORY.md'].split(BOUNDARY)[1]).toBe(`\n\n${moved}`.replaceAll('\n', lineEnd));
    }
  });

  test.for([
    ['````sh\nls\n```', '````'],
    ['<!-- old\nnotes\n', '-->'],
    ['<pre>\nls\n', '</pre>'],
  ])('what is left open at the end is closed first', ([end, closer]) => {
    const after = below({ 'SOUL.md': `${STAMP}\n\nBe kind.\n`, 'MEMORY.md': end }, STAMP);
    expect(after['MEMORY.md']).toContain(`${end.trimEnd()}\n${closer}\n\n${BOUNDARY}\n`);
  });
});

describe('out of the prompt', () => {
  const out = (text, rest = 'Done.\n') => {
    const files = { 'CLAUDE.md': `# A\n\n## Release\n\n${text}\n\n## Über uns\n\n${rest}` };
    const after = move('Move out', { harness: 'claude-code' })(files, '## Release');
    return [
      after['docs/release.md'].split('## Release\n\n')[1],
      after['CLAUDE.md'].split('uns\n\n')[1],
    ];
  };

  test.for([
    ['[a](docs/list.md#top "T")', '[a](list.md#top "T")'],
    ['![a](<my pic.png>) <img src="i/a.png">', '![a](<../my%20pic.png>) <img src="../i/a.png">'],
    ['[a](src/) [b](./图.md)', '[a](../src/) [b](../图.md)'],
    ['[a](#über-uns) [b](#release)', '[a](../CLAUDE.md#über-uns) [b](#release)'],
    ['[a](https://a.example/b) [b](/c.md) `[c](d.md)`\n\n```\n[e](f.md)\n```'],
  ])('%s still leads where it did', ([before, after = before]) => {
    expect(out(before)[0]).toBe(`${after}\n`);
  });

  test('a link to a heading follows it', () => {
    expect(out('Tag it.', '[How](#release)\n')[1]).toBe('[How](docs/release.md#release)\n');
  });

  test('so does one in another file', () => {
    const files = {
      'SOUL.md': '## Boats\n\nTwo.\n\n## Ice\n',
      'AGENTS.md': '[a](SOUL.md#boats) [b](SOUL.md#ice)',
    };
    const after = move('Move out', release('2026.9.6'))(files, '## Boats');
    expect(after['AGENTS.md']).toBe('[a](memory/boats.md#boats) [b](SOUL.md#ice)');
  });

  test('definitions and footnotes are copied along', () => {
    const rest = '[1]: list.md\n[2]: other.md\n\n[^n]: See [one][1],\n    twice.\n';
    expect(out('Tag it.[^n]', rest)).toEqual([
      'Tag it.[^n]\n\n[1]: ../list.md\n\n[^n]: See [one][1],\n    twice.\n',
      rest,
    ]);
  });

  test('a definition that the rest uses stays', () => {
    const files = { 'CLAUDE.md': '## Use\n\nSee [it].\n\n## Links\n\n[It]: list.md\n' };
    const after = move('Move out', { harness: 'claude-code' })(files, '## Links');
    expect(after['CLAUDE.md']).toMatch(/links\.md`\.\n\n\[It\]: list\.md\n$/);
  });
});
