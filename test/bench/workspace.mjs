import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';

export const CLI = path.resolve('dist/cli.js');

/** As in the median real workspace. */
const SHARES = { 'AGENTS.md': 10, 'SOUL.md': 4, 'IDENTITY.md': 1, 'USER.md': 2, 'MEMORY.md': 8 };
const WORDS = `the a to and of in for with when before after every never always ask read write keep
  file message customer answer check note calendar invoice booking short first last today should is
  are not it that you your from on at by if unless then group chat memory tool boat yard week
  slipway antifouling chandlery moorings winterise harbourmaster`.split(/\s+/);

/**
 * Markdown with headings, lists, labels, code, numbers and dates, in which no line repeats.
 * Like real files it has rare words and is not all ASCII, both of which slow the tokenizer.
 */
export function prose(size, seed) {
  const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: Math.ceil(size / 3) });
  let drawn = 0;
  const draw = () => draws[drawn++ % draws.length];
  const words = (count) =>
    Array.from({ length: count }, () => WORDS[draw() % WORDS.length]).join(' ');
  const lines = [
    () => `\n## About ${words(3)}\n`,
    () => `You ${words(18)}. Then ${words(10)}.\n`,
    () => `- ${words(6)} — ${words(6)}`,
    () => `- **${words(2)}:** ${words(8)} \`notes/${words(1)}.md\``,
    () => `- ${words(6)} ${draw() % 90} ${words(5)}`,
    () => `- ${words(9)} (agreed on 2025-0${1 + (draw() % 9)}-1${draw() % 9})`,
  ];
  let text = '';
  for (let line = 0; text.length < size; line++) text += `${lines[line % lines.length]()}\n`;
  return text.slice(0, size);
}

/** An OpenClaw workspace's files, by name. */
export const workspaceOf = (kilobytes) =>
  Object.fromEntries(
    Object.entries(SHARES).map(([name, share]) => [name, prose(40 * share * kilobytes, share)]),
  );

/** Runs `use` on a scratch folder, which is also the home folder in `env`. */
export async function inScratch(use) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-')));
  try {
    return await use({ root, env: { HOME: root, USERPROFILE: root, PATH: process.env.PATH } });
  } finally {
    fs.rmSync(root, { recursive: true, maxRetries: 5 });
  }
}

/** The same with a workspace of that size in it, and limits so high that nothing is cut. */
export const inWorkspace = (kilobytes, use) =>
  inScratch((folder) => {
    const texts = Object.entries(workspaceOf(kilobytes));
    const defaults = { bootstrapMaxChars: 1e7, bootstrapTotalMaxChars: 1e7 };
    for (const [name, text] of [
      ...texts,
      ['openclaw.json', JSON.stringify({ agents: { defaults } })],
    ])
      fs.writeFileSync(path.join(folder.root, name), text);
    return use({ ...folder, text: texts.map(([, text]) => text).join('\n') });
  });
