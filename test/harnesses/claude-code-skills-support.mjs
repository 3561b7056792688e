import { expect } from 'vitest';
import { wrappedText } from '../../server/src/core/model/render';
import { expectTraced } from '../properties/invariants.mjs';
import { applyFix, fixesFor, inspectFiles, pathOf, titled } from '../support/workspace.mjs';

export const GRAFT = '.claude/skills/graft/SKILL.md';
export const TASTER = '.claude/agents/taster.md';
export const SETTINGS = '.claude/settings.json';
export const REPOSITORY = { '.git/HEAD': '', 'CLAUDE.md': 'Be brief.\n' };
export const SMALL_WINDOW = { options: { args: ['--model', 'claude-sonnet-4-5'] } };

export const skill = (description, more = '') =>
  `---\ndescription: ${description}\n${more}---\nDo it.\n`;
export const many = (count, text) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`.claude/skills/s${10 + index}/SKILL.md`, text]),
  );

export function claude(files, userConfig, hostOptions) {
  const config = { harness: 'claude-code', ...userConfig };
  const inspection = inspectFiles({ ...REPOSITORY, ...files }, config, hostOptions);
  expectTraced(inspection);
  return inspection;
}

export const entries = ({ assembly }) =>
  assembly.sections.filter((each) => each.catalogue).map(wrappedText);
export const fileOf = ({ assembly }, name) =>
  assembly.files.find(({ path }) => path === pathOf(name));
export const fadedIn = (text, { faded }) => faded.map(({ start, end }) => text.slice(start, end));

export function fixed(files, code, title, userConfig) {
  const fix = titled(fixesFor(claude(files, userConfig), code), title);
  expect(fix.disabled).toBeUndefined();
  return applyFix(files, fix);
}
