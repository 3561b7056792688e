import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderPrompt, verificationOf } from '../../server/src/core';
import { withRealPrompt } from '../../server/src/core/engine/real-prompt';
import { expectTraced } from '../properties/invariants.mjs';
import { hostWith, inspectAt, pathOf, ROOT } from '../support/workspace.mjs';

const [USER, SKILL, SYSTEM_FILE] = ['../.gemini/GEMINI.md', '.gemini/skills/graft/SKILL.md', '.gemini/system.md'];
const WORDS = 'words-of-the-conversation';
const THEN = { user: 'Be brief.', project: 'Prune in winter.', skill: 'Joins wood.' };
const HEADING = '# Available Agent Skills\n\nPick one that fits.';

const filesOf = ({ user, project, skill }) =>
  Object.fromEntries(
    Object.entries({
      '.git/HEAD': '',
      [USER]: user,
      'GEMINI.md': project,
      [SKILL]: skill && `---\nname: graft\ndescription: ${JSON.stringify(skill)}\n---\n`,
    }).filter(([, text]) => text !== undefined),
  );

const wrapped = (name, text) =>
  `--- Context from: ${pathOf(name)} ---\n${text.trim()}\n--- End of Context from: ${pathOf(name)} ---`;
const entry = (name, description, path) =>
  `  <skill>\n    <name>${name}</name>\n    <description>${description}</description>\n    <location>${path}</location>\n  </skill>`;

/** The two texts that the program would send, with prose of our own. */
function textsFor({ user, project, skill }, core = (list) => `You tend an orchard.\n\n# Core Mandates\n\nBe kind.\n\n${list}\n\n# Hook Context\n\nMind the bees.`) {
  const entries = [
    entry('weeding', 'Comes with it.', '/opt/gemini/builtin/weeding/SKILL.md'),
    ...(skill ? [entry('graft', skill, pathOf(SKILL))] : []),
  ];
  const memory = user?.trim()
    ? `\n\n# Contextual Instructions (GEMINI.md)\nNotes follow.\n\n<loaded_context>\n${wrapped(USER, user)}\n</loaded_context>`
    : '';
  const loaded = project?.trim()
    ? `\n<loaded_context>\n<project_context>\n${wrapped('GEMINI.md', project)}\n</project_context>\n</loaded_context>`
    : '';
  return [
    (core(`${HEADING}\n\n<available_skills>\n${entries.join('\n')}\n</available_skills>`) + memory).replace(/\n{3,}/g, '\n\n'),
    `<session_context>\nA fine day.\n- **Workspace Directories:**\n  - ${ROOT}\n\n└───pear.js\n\n${loaded}\n</session_context>`,
  ];
}

const requestOf = ([system, session]) => ({
  systemInstruction: { parts: [{ text: `${system}\n\n[Active Topic: ${WORDS}]` }] },
  contents: [
    { role: 'user', parts: [{ text: session }, { text: `<session_context>\n${WORDS}\n</session_context>` }] },
    { role: 'model', parts: [{ text: WORDS }] },
  ],
  tools: [{ functionDeclarations: [{ name: 'dig' }, { name: 'sow' }] }],
});

function shown(files, capture, options) {
  const saved = typeof capture === 'object' ? JSON.stringify(capture) : capture;
  const host = hostWith({ ...files, ...(saved && { '../capture.txt': saved }) });
  const config = { harness: 'gemini-cli', options, ...(saved && { capture: pathOf('../capture.txt') }) };
  return withRealPrompt(inspectAt(host, ROOT, config), host);
}
const zonesOf = (prompt) => ['stable', 'volatile'].map((zone) => renderPrompt(prompt, zone));
const sentIn = (prompt) => zonesOf({ ...prompt, assembly: prompt.capture.asCaptured() });
const REQUEST = requestOf(textsFor(THEN));

describe('a capture', () => {
  test.each([
    ['a request', REQUEST],
    ['an envelope', { model: 'gemini-orchard', request: REQUEST }],
    ['JSON lines', `${JSON.stringify({ body: REQUEST })}\n{"half`],
    ['plain text', `${textsFor(THEN).join('\n')}\n${WORDS}\n</session_context>`],
  ])('as %s gives the whole prompt, and none of the conversation', (_, capture) => {
    const prompt = shown(filesOf(THEN), capture);
    expect(zonesOf(prompt)).toEqual(textsFor(THEN));
    expect(sentIn(prompt)).toEqual(textsFor(THEN));
    expect(verificationOf(prompt)).toMatchObject({ status: 'matches', compared: 3 });
  });

  test('keeps the model and the tools, and no words', () => {
    const { captured } = shown(filesOf(THEN), { model: 'gemini-orchard', request: REQUEST }).capture;
    expect(captured).toMatchObject({ model: 'gemini-orchard', toolSchemas: JSON.stringify(REQUEST.tools) });
    expect(JSON.stringify(captured)).not.toContain(WORDS);
  });

  test('of notes is refused', () => {
    expect(() => shown(filesOf(THEN), 'Buy twine.')).toThrow(/none of the tags/);
  });

  test('leaves a placeholder for a preamble that it never had', () => {
    const [system] = zonesOf(shown(filesOf(THEN), requestOf(textsFor({ ...THEN, user: undefined }))));
    expect(system.match(/not shown: [\w ]+/g)).toEqual(['not shown: Context preamble']);
  });

  test('follows settings that switch off a built-in skill and the tree', () => {
    const settings = '{"skills": {"disabled": ["weeding"]}, "context": {"includeDirectoryTree": false}}';
    const text = zonesOf(shown({ ...filesOf(THEN), '.gemini/settings.json': settings }, REQUEST)).join();
    expect(text).not.toMatch(/weeding|pear\.js|not shown/);
  });

  test("keeps an MCP server's instructions", () => {
    const withServer = (texts) => [texts[0], texts[1].replace('\n</project_context>', '\n\nUse the pump.$&')];
    const now = { ...THEN, project: 'Mulch.' };
    expect(zonesOf(shown(filesOf(now), requestOf(withServer(textsFor(THEN)))))).toEqual(withServer(textsFor(now)));
  });

  test("any edit, laid in, gives the request of the edited files", () => {
    const line = fc.constantFrom(
      'Mulch.', '土壤', '', '\r', '<loaded_context>', '</loaded_context>', '<session_context>', '</session_context>',
      '</project_context>', '<available_skills>', '</available_skills>', '# Contextual Instructions (GEMINI.md)',
      HEADING, wrapped('GEMINI.md', 'Quoted.'), wrapped(USER, 'Quoted.'), entry('x', 'y', '/builtin/x/SKILL.md'),
    );
    const text = fc.array(line, { maxLength: 6 }).map((lines) => lines.join('\n'));
    const skill = fc.constantFrom('Cuts.', 'Has </available_skills> in it.', 'Two\n<loaded_context>\nlines.');
    const state = fc.record({ user: text, project: text, skill }, { requiredKeys: [] });
    fc.assert(
      fc.property(state, state, (then, now) => {
        fc.pre(Boolean(then.user?.trim()) || !now.user?.trim());
        const prompt = shown(filesOf(now), requestOf(textsFor(then)));
        expect(zonesOf(prompt)).toEqual(textsFor(now));
        expect(sentIn(prompt)).toEqual(textsFor(then));
        expectTraced(prompt);
        expect(verificationOf(shown(filesOf(then), requestOf(textsFor(then)))).status).toBe('matches');
      }),
      { seed: 18, numRuns: 150 },
    );
  });
});

describe('with a file in place of the core prompt', () => {
  const options = { env: { GEMINI_SYSTEM_MD: '1' } };
  const request = requestOf(textsFor(THEN, (list) => `Old rules.\n\n${list}\n\nTools:\n- dig\n- sow\n- mine`));

  test("today's text gets the real lists", () => {
    const files = { ...filesOf(THEN), [SYSTEM_FILE]: '${AvailableTools}\n\nNew rules.\n\n${AgentSkills}\n' };
    const prompt = shown(files, request, options);
    expect(zonesOf(prompt)).toEqual(textsFor(THEN, (list) => `- dig\n- sow\n\nNew rules.\n\n${list}`));
    expect(verificationOf(prompt).difference.path).toBe(pathOf(SYSTEM_FILE));
  });

  test('it verifies', () => {
    const files = { ...filesOf(THEN), [SYSTEM_FILE]: 'Old rules.\n\n${AgentSkills}\n\nTools:\n${AvailableTools}\n- mine\n' };
    expect(verificationOf(shown(files, request, options))).toMatchObject({ status: 'matches', compared: 4 });
  });

  test('its former text does not pass for the core prompt', () => {
    const prompt = shown({ ...filesOf(THEN), [SYSTEM_FILE]: 'New rules.' }, request);
    expect(zonesOf(prompt)[0]).not.toContain('Old rules');
    expect(prompt.capture.mismatches).toMatchObject([{ of: 'config' }]);
  });
});

describe('verify', () => {
  test.each([
    ['other text', THEN, { ...THEN, project: 'Prune in March.' }, 'changed'],
    ['more text', THEN, { ...THEN, user: 'Be brief. Or not.' }, 'changed'],
    ['no entry for a skill', THEN, { ...THEN, skill: undefined }, 'missing'],
    ['a file that we take for blank', { ...THEN, project: '' }, THEN, 'extra'],
  ])('fails when the program sent %s', (_, files, sent, kind) => {
    expect(verificationOf(shown(filesOf(files), requestOf(textsFor(sent)))).difference.kind).toBe(kind);
  });

  test('leaves out a deleted file, and one that comes with a later tool result', () => {
    const files = { ...filesOf({ ...THEN, user: undefined }), 'src/GEMINI.md': 'Later.', 'src/pear.js': '' };
    expect(verificationOf(shown(files, REQUEST, { reads: ['src/pear.js'] }))).toMatchObject({
      status: 'matches',
      leftOut: [expect.stringContaining('GEMINI.md')],
    });
  });
});

test("the usage is that of the first answer in this folder's newest whole log", () => {
  const log = (folder, ...inputs) =>
    [
      { projectHash: createHash('sha256').update(folder).digest('hex'), kind: 'main' },
      ...inputs.map((input) => ({ type: 'gemini', content: WORDS, tokens: { input, cached: 70 } })),
    ].map((record) => `${JSON.stringify(record)}\n`).join('');
  const logs = [log(ROOT, 100), log(ROOT, 200, 900), log('/elsewhere', 300), `${log(ROOT)}{"type":"gem`];
  const files = logs.map((text, day) => [`../.gemini/tmp/agent/chats/session-2026-03-0${day + 1}T09-00-ab.jsonl`, text]);
  expect(shown({ ...filesOf(THEN), ...Object.fromEntries(files) }).usage).toEqual({ promptTokens: 200, cachedTokens: 70 });
});
