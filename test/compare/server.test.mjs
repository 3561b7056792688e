import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { withGit } from '../support/repository.mjs';

const FILES = { 'SOUL.md': 'Be kind.\n', 'AGENTS.md': 'Ask first.\n' };

async function start(options) {
  const editor = withGit(await startEditor(FILES, options));
  editor.commit('First words');
  const uri = editor.uriOf('.');
  return {
    ...editor,
    offers: () => editor.request('promptInspector/offers', { uri }),
    compare: (against) => editor.request('promptInspector/compare', { uri, against }),
  };
}

test('the offers are the commits, and every other release, session and harness', async () => {
  const offers = await (await start()).offers();
  const labels = (wanted) => offers.filter(({ group }) => group === wanted).map((o) => o.label);
  expect(labels('git')).toEqual(['HEAD', 'First words']);
  expect(labels('release')).toEqual(['OpenClaw 2026.7.35', 'OpenClaw 2026.5.28']);
  expect(labels('session')).toEqual(['group', 'subagent', 'cron', 'heartbeat']);
  expect(labels('harness')).toContain('Qoder');
});

test('a comparison follows typing without asking git again', async () => {
  // Reading the history may widen what is watched, and that has the disk read again.
  const editor = await start({
    settings: { history: false },
    capabilities: { workspace: { configuration: true } },
  });
  await editor.open('SOUL.md');
  await editor.type('SOUL.md', 'Be kinder.\n');
  await eventually(() => expect(editor.published('SOUL.md').at(-1).version).toBe(2));
  await editor.compare('git:HEAD');
  fs.writeFileSync(editor.at('.git/HEAD'), 'Git can no longer read this repository.');

  await editor.type('SOUL.md', 'Be bold.\n');
  const { before, after, summary } = await editor.compare('git:HEAD');
  expect(after.text).toBe(before.text.replace('Be kind.', 'Be bold.'));
  expect(summary.find(({ topic }) => topic === 'First change').place).toMatchObject({
    uri: editor.uriOf('SOUL.md'),
    range: { start: { line: 0, character: 3 } },
  });
});

test('an untrusted workspace is compared with anything but a revision', async () => {
  const editor = await start({ initializationOptions: { isUntrusted: true } });
  expect((await editor.offers()).map(({ group }) => group)).not.toContain('git');
  expect((await editor.compare('git:HEAD')).error).toMatch(/not trusted/);
  expect((await editor.compare('session:subagent')).after.text).not.toContain('Be kind.');
});
