import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { hostWith, modelOf, ROOT, summarise } from '../support/workspace.mjs';
import {
  GRAFT,
  TASTER,
  REPOSITORY,
  skill,
  claude,
  entries,
  fixed,
} from './claude-code-skills-support.mjs';

describe('subagents', () => {
  const taster = (more = '') =>
    `---\nname: taster\ndescription: Tastes.\n${more}---\n\n<!-- kept -->\nTaste @CLAUDE.md\n`;
  const asAgent = (agent, more) =>
    claude({ [GRAFT]: skill('Grafts.'), [TASTER]: taster(more) }, { agent });

  test.for([
    ['# Taster\n\nTastes the soup.\n', 'Add front matter', 'Tastes the soup.'],
    [skill('Tastes.'), 'Repair', 'Tastes.'],
    [
      skill('Tastes.\n<example>\nuser: Hi\n</example>', 'name: taster\n'),
      'Repair',
      'Tastes. <example> user: Hi </example>',
    ],
  ])('%j is dropped, and listed after "%s"', ([text, title, description]) => {
    expect(summarise(claude({ [TASTER]: text }))).toEqual([`${TASTER} not-loaded warning`]);
    expect(entries(claude(fixed({ [TASTER]: text }, 'not-loaded', title)))).toEqual([
      `- taster: ${description} (Tools: All tools)`,
    ]);
  });

  test.for([
    ['taster', '', [true, true, true]],
    ['taster', 'tools: Read\n', [true, true, false]],
    ['taster', 'omitClaudeMd: true\n', [false, true, true]],
    ['general-purpose', '', [true, true, true]],
    ['Explore', '', [false, false, true]],
    ['plan', '', [false, false, true]],
  ])('%s with %j gets CLAUDE.md, the git status and the skills: %j', ([agent, more, expected]) => {
    const inspection = asAgent(agent, more);
    const text = renderPrompt(inspection, 'whole');
    expect(['Be brief.', 'Git status', '- graft:'].map((each) => text.includes(each))).toEqual(
      expected,
    );
    expect([inspection.session, summarise(inspection)]).toEqual(['subagent', []]);
    expect(text).not.toContain('- taster:');
  });

  test('its body is the system prompt, in place of what the launch gives', () => {
    const options = { args: ['--append-system-prompt', 'Appended.'] };
    const stable = renderPrompt(
      claude({ [TASTER]: taster() }, { agent: 'taster', options }),
      'stable',
    );
    expect(stable).toContain(']\n\n<!-- kept -->\nTaste @CLAUDE.md\n\n[');
    expect(stable).not.toContain('Appended.');
  });

  test('it has its own model, and the skills that it names', () => {
    const inspection = asAgent('taster', 'model: claude-sonnet-4-5\nskills: graft, unknown\n');
    expect(inspection.assembly.pools[0].limit.value).toBe(8000);
    expect(renderPrompt(inspection, 'volatile')).toContain(
      `${ROOT}/.claude/skills/graft\n\nDo it.`,
    );
  });

  test('naming a skill that is hidden from the model is reported', () => {
    const manual = skill('A.', 'disable-model-invocation: true\n');
    const inspection = claude({ [GRAFT]: manual, [TASTER]: taster('skills: [graft]\n') });
    expect(summarise(inspection)).toEqual([`${TASTER} invalid-config warning`]);
  });

  test('the session alone shows general-purpose, and the main one has no agent', () => {
    expect(claude({}, { session: 'subagent' }).discovery.agents.active).toBe('general-purpose');
    expect(claude({}, { session: 'main', agent: 'Plan' }).discovery.agents).toBeUndefined();
  });

  test('an unknown one is refused, with those that there are', () => {
    expect(() => asAgent('cook')).toThrow(/no subagent "cook".*Explore.*taster/);
  });

  test('they add no reader to the folder', () => {
    const files = { ...REPOSITORY, [GRAFT]: skill('A.'), [TASTER]: taster('skills: graft\n') };
    expect(modelOf(hostWith(files), ROOT, { harness: 'claude-code' }).readers).toHaveLength(1);
  });
});
