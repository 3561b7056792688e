import { describe, expect, test } from 'vitest';
import { fixesFor, inspectFiles } from '../support/workspace.mjs';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const PASSWORD = 'k9Tq27vLw4';

describe.for([
  ['claude-code', 'CLAUDE.md'],
  ['gemini-cli', 'GEMINI.md'],
  ['qoder', 'AGENTS.md'],
])('%s repeats no credential', ([harness, name]) => {
  const inspect = (text, others) =>
    inspectFiles({ '.git/HEAD': '', [name]: text, ...others }, { harness });

  test.for([
    ['a missing file', `./${TOKEN}/a.md`],
    ['a file outside the project', `../${TOKEN}/a.md`],
    ['a path so long that it is cut inside the token', `./${'d/'.repeat(50)}${TOKEN}.md`],
    ['an address', `https://ada:${PASSWORD}@git.test/a.md`],
  ])('from the import of %s', ([, path]) => {
    const broken = inspect(`@${path}\n`).findings.filter(({ code }) => code === 'broken-import');
    expect(broken).toHaveLength(1);
    expect(JSON.stringify(broken)).not.toMatch(new RegExp(`${TOKEN.slice(0, 8)}|${PASSWORD}`));
  });

  test('in what it says of the files that an import leads to', () => {
    const { assembly, findings } = inspect(`@./${TOKEN}/a.md\n`, {
      [`${TOKEN}/a.md`]: '@./b.md\n@./gone.md\n',
      [`${TOKEN}/b.md`]: 'B.',
      [`sub/${name}`]: { symlink: `../${TOKEN}/b.md` },
    });
    const said = assembly.files.map(({ title, notes, exclusion }) => [title, notes, exclusion]);
    expect(said.length).toBeGreaterThanOrEqual(3);
    expect(JSON.stringify([said, findings.map(({ message }) => message)])).not.toContain(TOKEN);
  });

  test("in a fix's title", () => {
    const inspection = inspect(`@~/agent/${TOKEN}.md\n@./${TOKEN}/gone.md\n`, {
      [`${TOKEN}.md`]: 'A.',
    });
    const titles = fixesFor(inspection, 'broken-import').map(({ title }) => title);
    expect(titles).not.toEqual([]);
    expect(titles.join()).not.toContain(TOKEN);
  });
});
