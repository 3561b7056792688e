import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';

const OWN = '.github/copilot-instructions.md';
const FILES = { [OWN]: 'Use pnpm.\n' };
const KEY = 'github.copilot.chat.codeGeneration.useInstructionFiles';

const expectCodes = (editor, codes) => eventually(() => expect(editor.codes(OWN)).toEqual(codes));

test("a harness follows the editor's own settings as they change", async () => {
  const sections = { [KEY]: false };
  const capabilities = { workspace: { configuration: true } };
  const editor = await startEditor(FILES, { sections, capabilities });
  await expectCodes(editor, ['not-loaded']);
  expect(editor.published(OWN).at(-1).diagnostics[0].message).toContain(
    `${KEY} is off in the editor's settings`,
  );

  sections[KEY] = true;
  await editor.notify('workspace/didChangeConfiguration', { settings: null });
  await expectCodes(editor, []);
});

test('an editor may send them instead, one object inside another', async () => {
  const editor = await startEditor(FILES);
  const settings = KEY.split('.').reduceRight((inner, name) => ({ [name]: inner }), false);
  await editor.notify('workspace/didChangeConfiguration', { settings });
  await expectCodes(editor, ['not-loaded']);
});
