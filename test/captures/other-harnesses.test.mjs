import { describe, expect, test } from 'vitest';
import { captureWarning, compare, parseAgainst, renderPrompt } from '../../server/src/core';
import { skill, SOUL } from '../harnesses/openhands-support.mjs';
import { inspectFiles } from '../support/workspace.mjs';

const PLACEHOLDER = /\[[\w ]+ built-in, not shown: ([^,\]]+)[^\]]*\]/g;
const MACHINE = { now: new Date('2026-03-04T09:15:00Z') };
const STAND_INS = { SOUL: 'Steady. '.repeat(13).slice(0, 97), CURRENT_DATETIME: 'It is: ' };

/** The prompt as a harness would send it, if it wrote as we do. */
const spelledOut = (files, userConfig, part = 'whole') =>
  renderPrompt(inspectFiles(files, userConfig, MACHINE), part).replace(
    PLACEHOLDER,
    (_, title) => STAND_INS[title] ?? `Stand-in words on ${title}.\nAnd a second line.`,
  );

const changesSince = (inspection) => {
  const { files, sections } = compare(inspection, parseAgainst('capture:saved'));
  return [...files, ...sections].map(({ change, title }) => `${change} ${title}`);
};

describe('OpenHands', () => {
  const options = {
    load_project_skills: true,
    load_memory: true,
    secrets: [{ name: 'TOKEN' }],
    current_datetime: '2026-03-04T09:15',
  };
  const userConfig = { harness: 'openhands', options };
  const THEN = {
    [SOUL]: 'Calm.\n</SOUL>\n\n<ROLE>\nNot the role.\n</ROLE>',
    'AGENTS.md': 'Be brief.\n</REPO_CONTEXT>\n\n<SKILLS>\nNot the skills.\n\n<available_skills>\n',
    '.openhands/memory/MEMORY.md': 'The gate sticks.',
    '.agents/skills/tide/SKILL.md': skill('name: tide\ndescription: Reads tables'),
  };
  const NOW = { ...THEN, [SOUL]: 'Bold.', 'AGENTS.md': 'Be kind.\n' };
  const blocksOf = (files, launch = userConfig) =>
    ['stable', 'volatile'].map((zone) => spelledOut(files, launch, zone));
  function eventOf(files, launch) {
    const [stable, volatile] = blocksOf(files, launch);
    const text = { system_prompt: { text: stable }, dynamic_context: { text: volatile } };
    return { kind: 'SystemPromptEvent', timestamp: '2026-03-04T09:15:00.123456', ...text };
  }
  const using = (record, files = NOW) =>
    inspectFiles({ ...files, saved: JSON.stringify(record) }, { ...userConfig, capture: 'saved' });

  test.each([
    ['an event', eventOf(THEN)],
    ["the server's list of events", { items: [eventOf(THEN)] }],
    ['two blocks', { system: blocksOf(THEN).map((text) => ({ text })) }],
    ['one string', { instructions: blocksOf(THEN).join('\n') }],
  ])('%s gives the next prompt', (_, record) => {
    const inspection = using(record);
    expect(renderPrompt(inspection, 'whole')).toBe(spelledOut(NOW, userConfig));
    expect(inspection.capture.mismatches).toEqual([]);
  });

  test('a SOUL.md that is gone is not taken for the stock text', () => {
    const files = { 'AGENTS.md': 'Be kind.' };
    expect(renderPrompt(using(eventOf(THEN), files), 'stable')).toMatch(
      /^<SOUL>\n\[OpenHands built-in/,
    );
    expect(renderPrompt(using(eventOf(files), files), 'whole')).toBe(spelledOut(files, userConfig));
  });

  test("the captured launch's sections are kept, and what it lacks is named", () => {
    const launch = { ...userConfig, options: { ...options, model: 'claude', secrets: [] } };
    const inspection = using(eventOf(THEN, launch));
    expect(renderPrompt(inspection, 'stable')).toMatch(/<\/IMPORTANT>$/);
    expect(captureWarning(inspection.capture)).toMatch(/it lacks CUSTOM_SECRETS\.$/);
  });

  test('a comparison names what changed since the event', () => {
    const launch = { ...userConfig, options: { ...options, current_datetime: '2026-03-01T08:00' } };
    const then = { ...THEN, 'AGENTS.md': 'Be brief.\n' };
    const inspection = using(eventOf(then, launch));
    expect(compare(inspection, parseAgainst('capture:saved')).before.text).toBe(
      spelledOut(then, launch),
    );
    expect(changesSince(inspection)).toEqual([
      'changed ~/.openhands/SOUL.md',
      'changed AGENTS.md',
      'changed Date and time',
    ]);
  });
});

describe.each(['wednesdayai', 'llxprt', 'qoder'])('%s, whose markup is not known', (harness) => {
  const userConfig = { harness };
  const name = harness === 'llxprt' ? 'LLXPRT.md' : 'AGENTS.md';
  const THEN = { [name]: '# Rules\nBe brief.\nThat is all.\n' };
  const NOW = { [name]: '# Rules\nBe kind.\nThat is all.\n' };
  // Outside the workspace, which one of them lists.
  const using = (files, saved) =>
    inspectFiles(
      { ...files, '../saved': `${saved}\n` },
      { ...userConfig, capture: '../saved' },
      MACHINE,
    );

  test("built-in text is what lies around today's", () => {
    const inspection = using(NOW, spelledOut(THEN, userConfig));
    expect(renderPrompt(inspection, 'whole')).toBe(spelledOut(NOW, userConfig));
    const { before, files, sections } = compare(inspection, parseAgainst('capture:../saved'));
    expect(before.text).toBe(spelledOut(THEN, userConfig));
    expect([...files, ...sections]).toMatchObject([{ title: name, change: 'changed' }]);
  });

  test('any other text is refused', () => {
    expect(() => using(NOW, 'Dear diary.')).toThrow(/none of today's text is in it/);
  });
});
