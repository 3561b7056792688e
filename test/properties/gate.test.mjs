// Several harnesses share untidy files on a real disk, some of them private. A fix is offered, another
// writer may change a file, and the fix is taken. Git itself says what is ignored.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixesAt, gateFix, isPreferred, refactoringsAt, renderPrompt } from '../../server/src/core';
import { DiskSnapshot } from '../../server/src/node/disk';
import { nodeHost } from '../../server/src/node/host';
import { saveChanges, SaveError } from '../../server/src/node/save';
import { scratch } from '../support/scratch.mjs';
import { modelOf, STAMP } from '../support/workspace.mjs';
import { SEEDED } from './workspaces.mjs';

const NAMES = [
  'AGENTS.md',
  'SOUL.md',
  'TOOLS.md',
  'memory.md',
  'CLAUDE.md',
  'claude.local.md',
  'api/AGENTS.md',
];
const LINES = [
  (id) => `\n## Topic\n\nThe shed holds ${id} and twine.`,
  (id) => `- Water ${id} before noon 🦀`,
  (id) => `  - Never move ${id}.`,
  (id) => `必須 ${id} 浇水。`,
  (id) => `\n${STAMP}\n\nAfter it comes ${id}.`,
  (id) => `\n\`\`\`\ncode ${id}\n\`\`\``,
];

const file = fc.record({
  lines: fc.array(fc.nat(LINES.length - 1), { minLength: 1, maxLength: 22, size: 'max' }),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  last: fc.constantFrom('', '\n'),
  hasPassword: fc.nat(9).map((n) => n === 0),
  ignoredIn: fc.constantFrom(undefined, undefined, '.gitignore', '.git/info/exclude'),
  isOwnersOnly: fc.nat(4).map((n) => n === 0),
});
const step = fc.record({
  place: fc.nat(),
  choice: fc.nat(),
  writesTo: fc.option(fc.nat(), { freq: 2, nil: undefined }),
  flags: fc.constantFrom({}, { harness: 'codex' }, { harness: 'openclaw', session: 'group' }),
});

function layOut(specs) {
  const files = {
    '.codex/config.toml': '',
    '../.codex/config.toml': 'project_doc_max_bytes = 800',
    '../.openclaw/openclaw.json': `{ meta: { lastTouchedVersion: "2026.9.6" }, agents: { defaults: { workspace: "~/agent", bootstrapMaxChars: 900 } } }`,
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.git/objects/keep': '',
    '.git/refs/keep': '',
  };
  for (const [index, { lines, lineEnd, last, hasPassword, ignoredIn }] of specs.entries()) {
    const own = lines.map((kind, n) => LINES[kind](`id${index}x${n}z`));
    if (hasPassword) own.push(`\npassword: hunter2id${index}x99z`);
    files[NAMES[index]] = (own.join('\n') + last).replaceAll('\n', lineEnd);
    if (ignoredIn) files[ignoredIn] = `${files[ignoredIn] ?? ''}\n/${NAMES[index]}`;
  }
  const folder = scratch(files);
  for (const [index, name] of NAMES.entries()) {
    fs.chmodSync(folder.at(name), specs[index].isOwnersOnly ? 0o600 : 0o644);
  }
  return folder;
}

const open = ({ root }, flags) =>
  modelOf({ ...nodeHost(new DiskSnapshot()), home: path.dirname(root), env: {} }, root, flags);
const idsIn = (text) => text.match(/(?:hunter2)?id\d+x\d+z/g) ?? [];

/** Each line with an id, and the ids that git, other users and each reader can see. */
function observe(folder) {
  const { root, at, env } = folder;
  const git = (...args) => execFileSync('git', ['ls-files', '-oz', ...args], { cwd: root, env });
  const list = (...args) =>
    String(git(...args))
      .split('\0')
      .filter(Boolean);
  const textOf = (names) => names.map((name) => fs.readFileSync(at(name), 'utf8')).join('\n');
  const all = list();
  const model = open(folder);
  const prompts = model.readers.flatMap((reader) => {
    const { harness, discovery } = model.inspect(reader);
    return harness.sessions.map((session) => [
      `${harness.name} ${reader.startedIn} ${session}`,
      idsIn(renderPrompt({ harness, assembly: discovery.assemble(session) }, 'whole')),
    ]);
  });
  return {
    lines: textOf(all)
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => idsIn(line)[0]),
    git: idsIn(textOf(list('--exclude-standard'))),
    others: idsIn(textOf(all.filter((name) => fs.statSync(at(name)).mode & 0o004))),
    prompts: new Map(prompts),
  };
}

function offer(folder, { place, choice, flags }) {
  const model = open(folder, flags);
  const inspections = model.readers.map((reader) => model.inspect(reader));
  const places = inspections.flatMap((inspection) =>
    inspection.findings.map((finding) => [inspection, finding]),
  );
  const [inspection, at] = places[place % places.length] ?? [];
  const fixes = at ? [...fixesAt(inspection, at), ...refactoringsAt(inspection, at)] : [];
  const usable = fixes.filter(({ title, disabled }) => !disabled && !title.startsWith('Ignore'));
  return usable[choice % usable.length];
}

test('no line is lost or split, and no reader, git included, gains private text', () => {
  const counts = { applied: 0, refused: 0, stale: 0 };
  const specs = fc.tuple(...NAMES.map(() => file));
  const steps = fc.array(step, { minLength: 4, maxLength: 4 });
  const property = fc.property(specs, steps, (chosen, taken) => {
    const folder = layOut(chosen);
    for (const [n, each] of taken.entries()) {
      const proposed = offer(folder, each);
      if (!proposed) continue;
      const written = each.writesTo !== undefined && folder.at(NAMES[each.writesTo % NAMES.length]);
      if (written && fs.existsSync(written)) {
        fs.writeFileSync(written, `New id9x${n}z.\n${fs.readFileSync(written, 'utf8')}`);
      }
      const before = observe(folder);
      const model = open(folder, each.flags);
      const fix = gateFix(model, proposed);
      try {
        saveChanges(fix.changes);
        counts[fix.disabled ? 'refused' : 'applied']++;
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        counts.stale++;
      }

      const after = observe(folder);
      const beyond = (some, others) => some.filter((one) => !others.includes(one));
      expect(beyond(before.lines, after.lines), fix.title).toEqual([]);
      expect(beyond(after.git, before.git), fix.title).toEqual([]);
      expect(beyond(after.others, before.others), fix.title).toEqual([]);
      for (const [reader, ids] of before.prompts) {
        const now = after.prompts.get(reader) ?? ids;
        expect(beyond(now, ids).join(), fix.title).not.toContain('hunter2');
        if (beyond(ids, now).length === 0) continue;
        expect(fix.title).toMatch(new RegExp(`${reader.split(' ')[0]}.* would lose`));
        expect(isPreferred(fix)).toBe(false);
      }
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 30 });
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(2);
}, 120_000);
