// The workspaces to try, each in the form of a recorded case.
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { readCases } from '../conformance/case-files.mjs';

const byVersion = new Intl.Collator('en', { numeric: true }).compare;

/** Those of the nearest release that is not newer, since a release rejects another's config keys. */
export function recordedCases(version) {
  const all = readdirSync(new URL('../conformance/cases/openclaw', import.meta.url)).flatMap(
    (name) => readCases(`openclaw/${name}`, {}),
  );
  const releases = all.map(({ options }) => options.version).sort(byVersion);
  const nearest = releases.findLast((each) => byVersion(each, version) <= 0) ?? releases[0];
  return all.filter(({ options }) => options.version === nearest);
}

const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const mostly = (usual, ...others) =>
  weighted([2, fc.constant(usual)], [1, fc.constantFrom(...others)]);

const words = fc.lorem({ maxCount: 10 });
const line = weighted(
  [20, words],
  [16, fc.constantFrom('', '', '\n', '  ', '\t')],
  [20, joined(fc.constantFrom('# ', '### ', '- ', '  - ', '* ', '1. ', '2) ', '> ', '#'), words)],
  [12, joined(words, fc.constantFrom(' must ', ' Never ', ' do  not ', ' PR ', ' tests '), words)],
  [
    8,
    joined(
      fc.constantFrom('🦀🦀🦀🦀', '必須', '禁止', '🔴 ', 'ünï\u00a0', 'a\rb', '\u2028'),
      words,
    ),
  ],
  [6, fc.constantFrom('```', '~~~', '---', '| a | b |', '<!-- note -->', '$& $1')],
  [2, words.map((text) => `- ${`${text} 🦀 `.repeat(12)}`)],
  [2, joined(fc.constantFrom('- ', '## ', ''), words, fc.constant(' <!-- project: a -->'))],
);

const markdown = fc
  .record({
    mark: mostly('', '\uFEFF', '\n\n'),
    lines: fc.array(line, { maxLength: 70, size: 'max' }),
    boundaryAt: fc.nat(500),
    lineEnd: mostly('\n', '\r\n'),
    end: mostly('\n', '', ' \n\n'),
  })
  .map(({ mark, lines, boundaryAt, lineEnd, end }) => {
    const all = lines.map((text, at) =>
      at === boundaryAt ? '<!-- OPENCLAW_CACHE_BOUNDARY -->' : text,
    );
    return `${mark}${all.join('\n')}${end}`.replaceAll('\n', lineEnd);
  });

const skill = joined(
  fc.constant('---\n'),
  fc.option(fc.lorem({ maxCount: 1 }), { nil: '' }).map((name) => name && `name: ${name}\n`),
  fc.constantFrom(
    'description: Reads the tide table.\n',
    'description: "Quotes <b> & \'c\' 🦀"\n',
    'description: Use when: it rains\n',
    'description: >\n  Folded over\n  two lines.\n',
    'description: |\n  Kept on\n  two lines.\n',
    'title: No description\n',
  ),
  mostly('', 'disable-model-invocation: true\n', 'metadata: {"openclaw":{"os":["win32"]}}\n'),
  fc.constant('---\nThe body.\n'),
);

const NAMES = ['AGENTS', 'SOUL', 'IDENTITY', 'USER', 'TOOLS', 'HEARTBEAT', 'BOOTSTRAP', 'MEMORY'];
const SKILL_FOLDERS = ['project/skills/a', 'project/.agents/skills/b', 'home/.openclaw/skills/c'];
const someOf = (entries) => fc.record(Object.fromEntries(entries), { requiredKeys: [] });

/** The hook that adds files from subfolders. */
const extraFiles = fc
  .shuffledSubarray([
    'sub/AGENTS.md',
    '*/TOOLS.md',
    '**/SOUL.md',
    'sub/*.md',
    'a/*.md',
    'AGENTS.md',
  ])
  .map((paths) => ({
    internal: { enabled: true, entries: { 'bootstrap-extra-files': { enabled: true, paths } } },
  }));

const workspace = fc.record({
  files: someOf([
    ...NAMES.map((name) => [`project/${name}.md`, markdown]),
    ...NAMES.map((name) => [`project/sub/${name}.md`, markdown]),
    ...NAMES.map((name) => [`project/a/${name}.md`, markdown]),
    ...SKILL_FOLDERS.map((folder) => [`${folder}/SKILL.md`, skill]),
  ]),
  hooks: fc.oneof(fc.constant(undefined), extraFiles),
  session: mostly(undefined, 'subagent', 'cron', 'group'),
  defaults: someOf([
    [
      'bootstrapMaxChars',
      weighted([1, fc.integer({ min: 1, max: 200 })], [4, fc.integer({ min: 200, max: 1500 })]),
    ],
    ['bootstrapTotalMaxChars', fc.integer({ min: 300, max: 5000 })],
  ]),
});

/** The seed alone makes it, so `--seed` repeats one without those before it. */
export function randomCase(seed) {
  const [{ files, hooks, session, defaults }] = fc.sample(workspace, {
    seed,
    numRuns: 1,
    unbiased: true,
  });
  return {
    name: `random-${seed}`,
    about: 'A random workspace.',
    files,
    options: { session, config: { hooks, agents: { defaults } } },
  };
}
