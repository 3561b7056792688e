import nodePath from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseYaml, findFences } from '../../server/src/core/base/syntax/front-matter';
import { renderPrompt } from '../../server/src/core/model/render';
import { memoryHost } from '../support/memory-host.mjs';
import {
  applyFix,
  fixesFor,
  fixFiles,
  inspectAt,
  inspectFiles,
  ROOT,
  summarise,
} from '../support/workspace.mjs';
import { RULE, rule, inspect, fileOf, attachedIn } from './copilot-support.mjs';

describe('a scoped rule', () => {
  const files = { [RULE]: rule('applyTo: "app/(shop)/**"') };
  const page = 'app/(shop)/page.tsx';

  test('says what brings it', () => {
    expect(fileOf(inspect(files), RULE)).toMatchObject({
      role: 'listed',
      notes: ['sent when you attach a file that matches app/(shop)/**'],
    });
    expect(fileOf(inspect(files, { activeFile: page }), RULE)).toMatchObject({
      role: 'instructions',
      notes: [`sent because ${page} is attached`],
    });
  });

  test.each([
    [{ attach: [page] }, [RULE]],
    [{ attach: ['app/shop/page.tsx'] }, []],
    [{ open: page }, []],
    [{ open: page, mode: 'ask' }, [RULE]],
    [{ attach: [page], settings: { 'chat.includeApplyingInstructions': false } }, []],
    [
      { attach: [page], settings: { 'chat.includeApplyingInstructions': false }, mode: 'edit' },
      [RULE],
    ],
  ])('with %j', (options, expected) =>
    expect(attachedIn(inspect(files, options))).toEqual(expected),
  );

  test('matches on Windows', () => {
    const host = memoryHost(
      {
        'C:\\repo\\.github\\instructions\\a.instructions.md': rule('applyTo: src/*.ts'),
        'C:\\repo\\.claude\\rules\\b.md': 'B.\n',
      },
      { path: nodePath.win32, home: 'C:\\Users\\ada' },
    );
    const { assembly } = inspectAt(host, 'C:\\repo', {
      harness: 'copilot',
      options: { attach: ['src\\a.ts'] },
    });
    expect(assembly.files.map(({ title, role }) => [title, role])).toEqual([
      [RULE, 'instructions'],
      ['.claude/rules/b.md', 'instructions'],
    ]);
  });

  test('that matches a folder above the project says so', () => {
    const { findings } = inspect({ [RULE]: rule('applyTo: "ada/**/*.ts"') });
    expect(findings).toMatchObject([
      { severity: 'information', message: expect.stringContaining('all of this project') },
    ]);
  });
});

describe('scopes that work', () => {
  test.each([
    'applyTo: **/*.ts # typed',
    'applyTo: "**/*.css,\n  **/*.ts"',
    'applyTo: >-\n  **/*.css,\n  **/*.ts',
    'applyTo: **/*.[c,t]s',
    'applyTo: **/*.{c,{ts,js}}',
    "'applyTo': 'src/a.ts'",
    'applyTo: "**/*.ts"\n# For Cursor\nglobs: lib/**',
    `applyTo: "${ROOT}/src/**, My Docs/**"`,
  ])('%j', (header) => {
    const inspection = inspect({ [RULE]: rule(header) }, { activeFile: 'src/a.ts' });
    expect([attachedIn(inspection), summarise(inspection)]).toEqual([[RULE], []]);
  });
});

describe('scopes that are repaired', () => {
  test.each([
    [rule('applyTo: ["**/*.js", "**/*.ts"]'), 'is a list', rule('applyTo: "**/*.js,**/*.ts"')],
    [
      rule('applyTo:\n  - src/ # ours\n  - lib/**\n# Why\nx: y'),
      'is a list',
      rule('applyTo: "src/**,lib/**"\n# ours\n# Why\nx: y'),
    ],
    [rule('applyto: src/** # ours'), 'not applyto', rule('applyTo: "src/**" # ours')],
    [rule('aplyTo: src/**'), 'not aplyTo', rule('applyTo: "src/**"')],
    [rule('globs: [src/**]'), 'not globs', rule('applyTo: "src/**"')],
    [rule('applyTo:"src/**"'), 'needs a space', rule('applyTo: "src/**"')],
    [rule('applyTo: {src,lib}/**'), 'needs quotes', rule('applyTo: "{src,lib}/**"')],
    [rule("applyTo: '*.js', '*.ts'"), 'one quoted string', rule('applyTo: "*.js,*.ts"')],
    [
      rule('applyTo: a/**\nx: y\napplyTo: src/**'),
      'more than once',
      rule('applyTo: "a/**,src/**"\nx: y'),
    ],
    [`\uFEFF${rule('applyTo: "**"')}`, 'byte order mark', rule('applyTo: "**"')],
    [`\n${rule('applyTo: "**"')}`, 'very first line', rule('applyTo: "**"')],
    [rule('applyTo: ./src/**'), '"./"', rule('applyTo: "src/**"')],
    [rule('applyTo: /src/**'), 'top of the project', rule('applyTo: "src/**"')],
    [rule('applyTo: src'), 'names a folder', rule('applyTo: "src/**"')],
    [rule('applyTo: "*.{js, ts}"'), 'space in braces', rule('applyTo: "*.{js,ts}"')],
    [rule('applyTo: "*.+(js|ts)"'), '{a,b}', rule('applyTo: "*.{js,ts}"')],
    [rule('applyTo: "*.js *.ts"'), 'only a comma', rule('applyTo: "*.js,*.ts"')],
  ])('%j', (text, cause, repaired) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const files = { [RULE]: text.replaceAll('\n', lineEnd), 'src/a.ts': '' };
      const before = inspect(files, { activeFile: 'src/a.ts' });
      expect(attachedIn(before)).toEqual([]);
      expect(before.findings).toMatchObject([
        { code: 'not-loaded', severity: 'warning', message: expect.stringContaining(cause) },
      ]);
      const { after } = fixFiles(files, { harness: 'copilot' }, { allowsUnsafe: false });
      expect(after[RULE]).toBe(repaired.replaceAll('\n', lineEnd));
      expect(attachedIn(inspect(after, { activeFile: 'src/a.ts' }))).toEqual([RULE]);
      const { yaml } = findFences(after[RULE]);
      expect(parseYaml(after[RULE].slice(yaml.start, yaml.end), 0)).toHaveProperty('fields');
    }
  });

  test('a folder with brackets in its name is matched by wildcards', () => {
    const files = { [RULE]: rule('applyTo: app/[id]/**'), 'app/[id]/page.tsx': '' };
    const options = { activeFile: 'app/[id]/page.tsx' };
    expect(attachedIn(inspect(files, options))).toEqual([]);
    const { after } = fixFiles(files, { harness: 'copilot' });
    expect(attachedIn(inspect(after, options))).toEqual([RULE]);
  });

  test('a rule with no scope gets one only by choice', () => {
    const files = { [RULE]: 'Be exact.\n' };
    const [fix, ...others] = fixesFor(inspect(files), 'not-loaded');
    expect([fix.grade, applyFix(files, fix)[RULE]]).toEqual(['manual', rule('applyTo: "**"')]);
    expect(others.map(({ title }) => title)).toEqual([expect.stringMatching(/^Ignore/)]);
  });

  test('a repair works in Copilot CLI too, and one finding speaks for both', () => {
    const files = { [RULE]: rule('applyTo: src/'), 'src/a.ts': '' };
    const harness = ['copilot', 'copilot-cli'];
    const messagesIn = (all) =>
      harness.map((id) =>
        inspectFiles(all, { harness: id }).findings.map(({ message }) => message),
      );
    const [inChat, inCli] = messagesIn(files);
    expect([inChat.length, inCli]).toEqual([1, inChat]);
    const { after } = fixFiles(files, { harness });
    expect(messagesIn(after)).toEqual([[], []]);
    const cli = inspectFiles(after, {
      harness: 'copilot-cli',
      options: { activeFile: 'src/a.ts' },
    });
    expect(renderPrompt(cli, 'whole')).toContain('Be exact.');
  });

  test("a repair's title holds no part of a credential", () => {
    const key = `ghp_${'a1B2'.repeat(9)}`;
    const inspection = inspect({ [RULE]: rule(`applyTo: ["**/*.ts", "${key}"]`) });
    const titles = fixesFor(inspection, 'not-loaded').map(({ title }) => title);
    expect(titles).toContain('Write applyTo: "**/*.ts,…"');
  });

  test('a credential is reported in a rule that waits for a matching file', () => {
    const files = { [RULE]: rule('applyTo: "*.ts"', `Use ghp_${'a1B2'.repeat(9)}\n`), 'a.ts': '' };
    for (const harness of ['copilot', 'copilot-cli']) {
      expect(summarise(inspectFiles(files, { harness }))).toEqual([
        `${RULE} secret-in-prompt warning`,
      ]);
    }
  });

  test('an exclusion is reported, and has no repair', () => {
    const inspection = inspect({ [RULE]: rule('applyTo: "**/*.ts,!**/*.test.ts"') });
    expect(inspection.findings[0].message).toContain('excludes nothing');
    expect(
      fixesFor(inspection, 'not-loaded').filter(({ title }) => title.startsWith('Write')),
    ).toEqual([]);
  });

  test('a rule that is linked into .claude/rules keeps the key that it needs here', () => {
    const files = {
      [RULE]: rule('applyTo: src/**'),
      '.claude/rules/a.md': { symlink: `../../${RULE}` },
    };
    const inspection = inspect(files);
    expect(summarise(inspection)).toEqual(['.claude/rules/a.md not-loaded information']);
    const [{ changes }] = fixesFor(inspection, 'not-loaded');
    expect(changes[0].edits).toEqual([{ span: { start: 4, end: 4 }, text: 'paths: ["src/**"]\n' }]);
  });
});
