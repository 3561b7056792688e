import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderPrompt, verificationOf, withRealPrompt } from '../../server/src/core';
import { SEEDED } from '../properties/workspaces.mjs';
import { hostWith, inspectAt, nameOf, ROOT } from '../support/workspace.mjs';
import {
  AGENT,
  described,
  MAINS,
  promptOf,
  request,
  RULE,
  SCOPED,
  SKILL,
  systemOf,
  TIME,
  WORDS,
} from './copilot-cli-stand-in.mjs';

const scoped = (text) => described(text, 'applyTo: pears/**\n');
const FILES = {
  [MAINS[0]]: '# Orchard\r\n\r\nPrune in winter.\r\n',
  'AGENTS.md': 'Water daily.\nMulch in May.\n',
  [RULE]: 'Label each tree.\n',
  [SCOPED]: scoped('On pears'),
  [SKILL]: described('Grafts a tree'),
  [AGENT]: `${described('Plans')}Plan first.\n`,
};
const EDITED = { ...FILES, 'AGENTS.md': 'Water weekly.', [SKILL]: described('Buds a tree') };

const without = (name) => Object.fromEntries(Object.entries(FILES).filter(([key]) => key !== name));

/** `saved` names the files that have changed since the capture. */
function shown(files, capture, { saved = [], ...options } = {}) {
  const text = typeof capture === 'string' ? capture : JSON.stringify(capture);
  const disk = hostWith({ '.git/HEAD': '', ...files, capture: text });
  const stat = (path) => {
    const entry = disk.files.stat(path);
    const modified = Date.parse(TIME) + (saved.includes(nameOf(path)) ? 60_000 : -60_000);
    return entry && { ...entry, modified };
  };
  const host = { ...disk, files: { ...disk.files, stat } };
  const userConfig = { harness: 'copilot-cli', capture: 'capture', options };
  return withRealPrompt(inspectAt(host, ROOT, userConfig), host);
}

const textOf = (prompt, assembly = prompt.assembly) =>
  renderPrompt({ ...prompt, assembly }, 'whole').replace(`\n${assembly.boundary.line}\n`, '\n\n');

const asOpenAi = ({ model, tools, system, messages }) => ({
  model,
  tools: tools.map((tool) => ({ function: tool })),
  messages: [{ role: 'system', content: system.map(({ text }) => text).join('\n') }, ...messages],
});

test.each([
  ['a request', request(FILES)],
  ['one in an envelope', { body: request(FILES) }],
  ['one in the OpenAI format', asOpenAi(request(FILES))],
  ["a log that ends in a subagent's", `${JSON.stringify(request(FILES))}\n{"system":"Explore."}\n`],
])('%s gives the next prompt, and keeps nothing of the conversation', (_, capture) => {
  const prompt = shown(EDITED, capture);
  const { captured, asCaptured } = prompt.capture;
  expect(textOf(prompt)).toBe(promptOf(EDITED));
  expect(textOf(prompt, asCaptured())).toBe(promptOf(FILES));
  expect(captured).toMatchObject({ version: '1.0.102', model: 'claude-sonnet-4.5' });
  expect(captured.toolSchemas).toContain('"task"');
  expect(JSON.stringify(captured)).not.toContain(WORDS);
});

test('plain text fills in all but the date, and leaves the subagents unproved', () => {
  const prompt = shown(FILES, systemOf(FILES).join('\n'));
  const left = prompt.assembly.sections.filter(({ kind }) => kind === 'builtin');
  expect(left.map(({ title }) => title)).toEqual(['Date and time']);
  expect(verificationOf(prompt)).toMatchObject({ status: 'matches', leftOut: ['plan'] });
});

test('notes are refused', () => {
  expect(() => shown(FILES, FILES['AGENTS.md'])).toThrow(/lacks the tags of Copilot CLI's prompt/);
});

test('a wrapper that the capture never had keeps its placeholder', () => {
  const text = textOf(shown(FILES, request(without(SCOPED))));
  expect(text.match(/not shown: [^,]*/g)).toEqual(['not shown: About the scoped rules']);
});

describe('verify', () => {
  const verified = (...args) => verificationOf(shown(...args));

  test('passes for unchanged files, and names those saved since', () => {
    expect(verified(FILES, request(FILES))).toMatchObject({ status: 'matches', compared: 6 });
    expect(verified(EDITED, request(FILES), { saved: ['AGENTS.md', SKILL] })).toMatchObject({
      status: 'matches',
      compared: 4,
      leftOut: ['graft', 'AGENTS.md'],
    });
  });

  test.each([RULE, MAINS[0]])('passes when %s was deleted since', (name) => {
    const saved = [name.replace(/\/[^/]*$/, '')];
    expect(verified(without(name), request(FILES), { saved }).status).toBe('matches');
  });

  test('does not look for what a view brings in a first request', () => {
    expect(verified(FILES, request(FILES), { activeFile: 'pears/a.ts' }).status).toBe('matches');
  });

  test.each(['Water weekly.\n', `${FILES['AGENTS.md']}And more.\n`])('fails for %j', (text) => {
    const { difference } = verified(FILES, request({ ...FILES, 'AGENTS.md': text }));
    expect(difference).toMatchObject({ kind: 'changed', title: 'AGENTS.md' });
  });

  test.each(Object.keys(FILES))('fails when %s is left out, or is extra', (name) => {
    expect(verified(FILES, request(without(name))).status).toBe('differs');
    expect(verified(without(name), request(FILES)).status).toBe('differs');
  });
});

test("after any edit, today's files in the capture are the next request", () => {
  const tags = ['tools', 'available_skills', 'custom_instruction', 'system_notifications']
    .concat('session_context', 'agent_instructions', 'tool_calling')
    .flatMap((name) => [`\n<${name}>\n`, `\n</${name}>\n`]);
  const text = fc
    .array(fc.constantFrom(...tags, 'Words.', '土壤', '\n', '\r\n', ' '), { maxLength: 5 })
    .map((parts) => parts.join(''));
  const word = fc.constantFrom('Pears', 'Figs');
  const files = fc.record(
    {
      ...Object.fromEntries([...MAINS, RULE].map((name) => [name, text])),
      [SCOPED]: word.map(scoped),
      [SKILL]: word.map((each) => described(each)),
      [AGENT]: fc.constantFrom('', ...tags).map((each) => `${described('Plans')}A${each}B`),
    },
    { requiredKeys: [AGENT] },
  );
  const property = fc.property(files, files, fc.boolean(), (then, now, hasAgent) => {
    const capture = request({ ...then, [SCOPED]: FILES[SCOPED] }, { hasAgent });
    const prompt = shown(now, capture, hasAgent ? { args: ['--agent', 'plan'] } : {});
    expect(textOf(prompt)).toBe(promptOf(now, { hasAgent }));
  });
  fc.assert(property, SEEDED);
});
