import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import { applyFix, fixesFor, inspectAt, inspectFiles, numbered } from '../support/workspace.mjs';
import { release, summarise, titled } from '../support/workspace.mjs';

const NEWEST = release('2026.9.6');
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('Rename', () => {
  const rename = (files, userConfig = NEWEST) =>
    titled(fixesFor(inspectFiles(files, userConfig), 'not-loaded'), 'Rename');
  const SKILL = '---\nname: tide\ndescription: Heron\n---\n';

  test.for([
    ['openclaw', 'soul.md', 'SOUL.md', 'Heron'],
    ['openclaw', 'skills/tide/skill.md', 'skills/tide/SKILL.md', SKILL],
    ['wednesdayai', 'Soul.MD', 'SOUL.md', 'Heron'],
    ['qoder', 'agents.md', 'AGENTS.md', 'Heron'],
    ['llxprt', 'llxprt.md', 'LLXPRT.md', 'Heron'],
    ['openhands', '.agents/skills/tide.MD', '.agents/skills/tide.md', 'Heron'],
  ])('in %s, %s to %s', ([harness, from, to, text]) => {
    const userConfig = { harness, options: { load_project_skills: true } };
    const after = applyFix({ [from]: text }, rename({ [from]: text }, userConfig));
    expect(after).toEqual({ [to]: text });
    expect(renderPrompt(inspectFiles(after, userConfig), 'whole')).toContain('Heron');
  });

  test('works on a disk that ignores case, where the new name is the old file', () => {
    const files = { 'C:\\agent\\SOUL.md': 'Be kind.', 'C:\\agent\\Memory.md': 'The gate sticks.' };
    const host = memoryHost(files, { path: path.win32, home: 'C:\\ada' });
    const [fix] = fixesFor(inspectAt(host, 'C:\\agent', NEWEST), 'not-loaded');
    expect(fix.changes).toMatchObject([
      { renamedFrom: 'C:\\agent\\Memory.md', path: 'C:\\agent\\MEMORY.md' },
    ]);
  });

  test.for([
    [{ 'SOUL.md': 'Mine.', 'soul.md': 'Also mine.' }, 'There is a SOUL.md already'],
    [{ 'soul.md': { symlink: 'x.txt' }, 'x.txt': 'Be kind.' }, 'it is a symbolic link'],
    [{ 'skills/tide/skill.md': 'No front matter.' }, 'It would still not be loaded'],
    [{ 'soul.md': numbered(900), 'MEMORY.md': numbered(400) }, 'from MEMORY.md'],
  ])('is disabled when it would not work: %#', ([files, reason]) => {
    const userConfig = release('2026.9.6', { bootstrapTotalMaxChars: 20_000 });
    expect(rename(files, userConfig).disabled).toContain(reason);
  });
});

describe('Merge', () => {
  const merge = (files) => titled(fixesFor(inspectFiles(files, NEWEST), 'not-loaded'), 'Merge');

  test('puts TOOLS.md in the Tools section, with the line ends of AGENTS.md', () => {
    const agents = '## Tools\r\n\r\nUse few.\r\n\r\n## Money\r\n';
    const files = { 'AGENTS.md': agents, 'TOOLS.md': '\uFEFFPrinter: shed\nLamp: hall\n' };
    const after = applyFix(files, merge(files));
    expect(after).toEqual({
      'AGENTS.md': agents.replace(
        'few.',
        'few.\r\n\r\n### Local notes (migrated from TOOLS.md)\r\n\r\nPrinter: shed\r\nLamp: hall',
      ),
    });
    expect(merge(files).title).toBe(
      `Merge into AGENTS.md and delete TOOLS.md (AGENTS.md then has ${after['AGENTS.md'].trimEnd().length} of 20,000 characters)`,
    );
  });

  test('makes AGENTS.md if need be', () => {
    const files = { 'TOOLS.md': 'Printer: shed' };
    expect(applyFix(files, merge(files))['AGENTS.md']).toMatch(/^## Tools\n.*shed\n$/s);
  });

  test.for([
    [{ 'AGENTS.md': 'a'.repeat(19_990) }, 'AGENTS.md would have 20,057 of 20,000 characters'],
    [{ 'AGENTS.md': utf16('\uFEFFAsk first.') }, 'it is saved as UTF-16'],
    [{ 'AGENTS.md': { symlink: 'x.txt' }, 'x.txt': 'Ask first.' }, 'it is a symbolic link'],
  ])('is disabled when AGENTS.md cannot take it: %#', ([files, reason]) => {
    const inspection = inspectFiles({ ...files, 'TOOLS.md': 'Printer: shed' }, NEWEST);
    const findings = inspection.findings.filter((each) => each.path.endsWith('TOOLS.md'));
    expect(fixesFor({ ...inspection, findings }, 'not-loaded')[0].disabled).toContain(reason);
  });

  test('is not offered for HEARTBEAT.md', () => {
    expect(merge({ 'HEARTBEAT.md': 'Check the tide.', 'TOOLS.md': 'Shed' })).toBeUndefined();
  });
});

describe('Re-save as UTF-8', () => {
  const TEXT = 'Be kind.\r\n必須 🦀 café\r\n';
  const resave = (bytes) => fixesFor(inspectFiles({ 'SOUL.md': bytes }), 'garbled')[0];
  const saved = (bytes) => applyFix({ 'SOUL.md': bytes }, resave(bytes))['SOUL.md'];

  test.for([
    ['little-endian', utf16(`\uFEFF${TEXT}`)],
    ['big-endian', utf16(`\uFEFF${TEXT}`).swap16()],
    ['with no mark', utf16(TEXT)],
    ['big-endian with no mark', utf16(TEXT).swap16()],
  ])('from UTF-16, %s', ([, bytes]) => {
    expect(resave(bytes)).toMatchObject({ title: 'Re-save as UTF-8', grade: 'safe' });
    expect(saved(bytes)).toBe(TEXT);
  });

  test('from Windows-1252, which it says is a guess', () => {
    const bytes = Buffer.from('The caf\xE9 doesn\x92t take \x80 coins.\n', 'latin1');
    expect(resave(bytes)).toMatchObject({
      title: 'Re-save as UTF-8 (guessing Windows-1252, which gives é ’ €)',
      grade: 'manual',
    });
    expect(saved(bytes)).toBe('The café doesn’t take € coins.\n');
  });

  test.for([
    ['GBK', Buffer.from('Name: the heron of the dock \xB1\xD8\xD0\xEB\n', 'latin1')],
    [
      'UTF-8 with a stray byte',
      Buffer.concat([Buffer.from('The café is by the quay'), Buffer.of(0xe9)]),
    ],
    [
      'UTF-16 with UTF-8 appended',
      Buffer.concat([utf16('\uFEFFHi\n'), Buffer.from('Be kind.\n\n')]),
    ],
    ['UTF-8 with UTF-16 appended', Buffer.concat([Buffer.from('Be kind.\n'), utf16('Hi\n')])],
    ['half a character', utf16('\uFEFFBe kind.').subarray(0, -1)],
  ])('is disabled for %s', ([, bytes]) => {
    expect(resave(bytes).disabled).toMatch(/^Its encoding cannot be told/);
  });

  test('drops a byte order mark that hides front matter', () => {
    const userConfig = { harness: 'openhands', options: { load_project_skills: true } };
    const files = { '.agents/skills/tide.md': '\uFEFF---\ntriggers: [tide]\n---\nHigh at noon.\n' };
    const [fix] = fixesFor(inspectFiles(files, userConfig), 'garbled');
    expect(fix.title).toBe('Re-save as UTF-8 (without the byte order mark)');
    expect(summarise(inspectFiles(applyFix(files, fix), userConfig))).toEqual([]);
  });

  test('brings back a file that the harness refuses for its encoding', () => {
    const userConfig = { harness: 'openhands', options: { load_project_skills: true } };
    const files = { 'AGENTS.md': utf16('\uFEFFAsk first.') };
    const [fix] = fixesFor(inspectFiles(files, userConfig), 'not-loaded');
    expect(applyFix(files, fix)).toEqual({ 'AGENTS.md': 'Ask first.' });
  });
});
