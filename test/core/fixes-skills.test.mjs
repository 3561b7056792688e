import { expect, test } from 'vitest';
import {
  applyFix,
  fixesFor,
  fixFiles,
  inspectFiles,
  release,
  summarise,
  titled,
} from '../support/workspace.mjs';

const NEWEST = release('2026.9.6');
const SKILL = 'skills/prune/SKILL.md';
const header = (description) => `---\nname: prune\ndescription: ${description}\n---\n`;

function repaired(text, userConfig = NEWEST, name = SKILL) {
  const files = { '.git/HEAD': '', [name]: text };
  const [fix] = fixesFor(inspectFiles(files, userConfig), 'not-loaded');
  const after = applyFix(files, fix);
  expect(summarise(inspectFiles(after, userConfig))).toEqual([]);
  return after[name];
}

test.for([
  ['# Prune\n\nCuts **roses** back\nin [March](march.md).\n', '"Cuts roses back in March."'],
  ['# 浇水技能\n\n每天早上浇水。\n', '"每天早上浇水。"'],
  [
    '# SKILL: prune\n\nBy Ada.\n\n## Description\n\nUse when: "roses" #1\n',
    '"Use when: \\"roses\\" #1"',
  ],
  ['# Prune\n\n**Author:** Ada\n**Description:** Cuts roses.\n', '"Cuts roses."'],
  ['# Skill: Prune roses\n\nRun this:\n\n```sh\nprune\n```\n', '"Prune roses"'],
  ['# Prune\n\nPassword: Trowel8841\n', '"Prune"'],
  ['# Prune\n\n---\n\nCuts roses.\n\n---\n', '"Cuts roses."'],
])('adds front matter to %j', ([text, description]) => {
  expect(repaired(text)).toBe(`${header(description)}\n${text}`);
});

test.for([
  ['---\nname: prune\n---\nCuts roses.\n', `${header('"Cuts roses."')}Cuts roses.\n`],
  ['---\ndescription:\n---\nCuts roses.\n', `${header('"Cuts roses."')}Cuts roses.\n`],
  ['---\n---\nCuts roses.\n', `${header('"Cuts roses."')}Cuts roses.\n`],
  ['---\nname: prune\nDescription: Cuts\n---\n', header('"Cuts"')],
  [`\n\n${header('Cuts')}Body\n`, `${header('Cuts')}Body\n`],
  [`# Prune\n\n${header('Cuts')}\nBody\n`, `${header('Cuts')}\n# Prune\n\nBody\n`],
  ['---\nname: prune\ndescription: Cuts\n\nBody\n', `${header('Cuts')}\nBody\n`],
  ['name: prune\ndescription: Cuts\n\nBody\n', `${header('Cuts')}\nBody\n`],
  [
    '---\nname: prune\n# Ours\nhint: [a] b: c\ndescription: Use when: roses\n  bloom\ntags:\n- a\n---\n',
    '---\nname: prune\n# Ours\nhint: "[a] b: c"\ndescription: "Use when: roses bloom"\ntags:\n- a\n---\n',
  ],
])('repairs %j', ([text, expected]) => {
  expect(repaired(text)).toBe(expected);
});

test('keeps line ends, and a byte order mark unless that hides the front matter', () => {
  const expected = `${header('"Cuts roses."')}\nCuts roses.\n`.replaceAll('\n', '\r\n');
  expect(repaired('\uFEFFCuts roses.\r\n')).toBe(`\uFEFF${expected}`);
  expect(repaired('\uFEFFCuts roses.\r\n', { harness: 'codex' }, `.agents/${SKILL}`)).toBe(
    expected,
  );
});

test.for([
  ['codex', '.agents/', 'Cuts\n'],
  ['wednesdayai', '', 'Cuts\n'],
  ['openhands', '.agents/', '---\ndescription: Cuts: roses\n---\n'],
  ['openhands', '.agents/', '---\nname: Prune Roses\ndescription: Cuts\n---\n'],
])('works for %s', ([harness, folder, text]) => {
  const userConfig = { harness, options: { load_project_skills: true } };
  expect(repaired(text, userConfig, folder + SKILL)).toMatch(
    /^---\nname: prune\ndescription: "?Cuts/,
  );
});

test('names the keys, mends all skills at once, and never does so unattended', () => {
  const files = {
    [SKILL]: 'Cuts.\n',
    'skills/2024/SKILL.md': 'Waters.\n',
    'skills/bare/SKILL.md': '```\nx\n```\n',
  };
  const inspection = inspectFiles(files, NEWEST);
  expect(inspection.findings[0].message).toContain('a "name" and a "description"');
  const all = titled(fixesFor(inspection, 'not-loaded'), 'Add or repair the front matter of all 2');
  const after = applyFix(files, all);
  expect(after['skills/2024/SKILL.md']).toContain('name: "2024"');
  expect(summarise(inspectFiles(after, NEWEST))).toEqual([
    'skills/bare/SKILL.md not-loaded warning',
  ]);
  expect(fixFiles(files, NEWEST).fixed).toEqual([]);
});
