import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { ROOT, STAMP, summarise } from '../support/workspace.mjs';
import { configWith, inspectWith, rowOf, sectionOf, withFiles } from './wednesdayai-support.mjs';

const NAMES = `identity tooling toolCallStyle safety cliQuickReference skills memory selfUpdate
  modelAliases workspace documentation sandbox authorizedSenders time workspaceFilesNotice replyTags
  messaging voice groupContext reactions reasoningFormat projectContext silentReplies heartbeats
  runtime`.split(/\s+/);

const under = (systemPrompt, userConfig) => inspectWith({}, configWith(systemPrompt), userConfig);
const builtins = (inspection) =>
  reportOf(inspection).sections.filter(({ status }) => status === 'builtin');
const modeOf = (inspection, name) =>
  /^mode (\w+)/.exec(rowOf(inspection, name).description.replace(/^.*?(?=mode )/, ''))[1];

/** Each section whose row shows a mode other than the default. */
const departures = (inspection) =>
  Object.fromEntries(
    NAMES.map((name) => [name, modeOf(inspection, name)]).filter(([, mode]) => mode !== 'default'),
  );

describe('presets', () => {
  const LEAN = {
    tooling: 'compact',
    skills: 'compact',
    modelAliases: 'off',
    documentation: 'off',
    runtime: 'off',
  };

  test('the default has all 25 sections in order', () => {
    expect(builtins(under({})).map(({ title }) => title)).toEqual(NAMES);
    expect(departures(under({}))).toEqual({});
    expect(sectionOf(under({}), 'tooling').tokens).toBe(476);
  });

  test('lean', () => {
    const inspection = under({ preset: 'lean' });
    expect(departures(inspection)).toEqual(LEAN);
    expect(builtins(inspection)).toHaveLength(22);
    expect(sectionOf(inspection, 'skills').notes[0]).toContain('progressive');
  });

  test('minimal', () => {
    const off = ['replyTags', 'messaging', 'voice', 'reactions', 'silentReplies', 'heartbeats'];
    expect(departures(under({ preset: 'minimal' }))).toEqual({
      ...LEAN,
      tooling: 'names',
      ...Object.fromEntries(off.map((name) => [name, 'off'])),
    });
  });

  test('another can be tried', () => {
    expect(departures(under({ preset: 'minimal' }, { options: { preset: 'lean' } }))).toEqual(LEAN);
  });

  test('a section beats the preset, and its "default" is what the preset gives', () => {
    const sections = { runtime: 'minimal', tooling: { mode: 'off' }, documentation: 'default' };
    expect(departures(under({ preset: 'lean', sections }))).toEqual({
      ...LEAN,
      runtime: 'minimal',
      tooling: 'off',
    });
  });
});

describe('what is not known', () => {
  test.each([
    ['tooling', 'compact'],
    ['skills', 'names'],
    ['skills', { progressive: true }],
    ['runtime', 'minimal'],
  ])('the size of %s as %o', (name, value) => {
    expect(sectionOf(under({ sections: { [name]: value } }), name).isSizeUnknown).toBe(true);
  });

  test.each(['prepend', 'append', 'replace'])('the text for %s', (mode) => {
    const inspection = under({ sections: { safety: { mode, anyKey: 'Mine' } } });
    expect(inspection.findings).toEqual([]);
    expect(rowOf(inspection, 'safety').description).toMatch(
      /size unknown.*custom text, not previewable/,
    );
    expect(renderPrompt(inspection, 'whole')).toContain('safety has custom text, not previewable');
  });

  test('the cache split, so no boundary is drawn and no cache fix offered', () => {
    const { assembly, discovery, findings } = inspectWith({ 'AGENTS.md': STAMP });
    expect(new Set(assembly.sections.map(({ zone }) => zone))).toEqual(new Set(['unknown']));
    expect([assembly.boundary, discovery.volatilePlace, findings]).toEqual([
      undefined,
      undefined,
      [],
    ]);
  });

  test('with cache.boundary off, nothing is cached', () => {
    expect(rowOf(under({}), 'Cache').description).toContain('not documented');
    expect(rowOf(under({ cache: { boundary: 'off' } }), 'Cache').description).toContain(
      'Nothing is cached',
    );
  });

  test('lanes and plugins', () => {
    const config = { lanes: { isolateSystemPrompt: true }, plugins: { allow: ['x'] } };
    expect(inspectWith({}, config).assembly.caveats.join()).toMatch(/lane override.*A plugin/);
  });
});

describe('an agent’s own keys', () => {
  const shared = {
    preset: 'lean',
    sections: {
      voice: 'off',
      skills: 'names',
      projectContext: { files: { 'USER.md': { mode: 'inline' }, 'SOUL.md': { mode: 'off' } } },
    },
  };
  const systemPrompt = {
    preset: 'default',
    sections: {
      skills: { progressive: true },
      time: 'off',
      projectContext: { files: { 'USER.md': { maxChars: 900 } } },
    },
  };

  test.each([
    ['agents.list', { list: [{ id: 'main' }, { id: 'Ops', systemPrompt }] }],
    ['agents.<id>', { Ops: { systemPrompt } }],
  ])('in %s merge over the shared ones, key by key', (_, agents) => {
    const as = (agent) =>
      inspectWith({ 'USER.md': 'Ada' }, configWith(shared, {}, agents), { agent });
    expect(departures(as('ops'))).toEqual({ skills: 'names', time: 'off', voice: 'off' });
    expect(sectionOf(as('ops'), 'USER.md')).toMatchObject({ text: 'Ada', budget: { limit: 900 } });
    expect(sectionOf(as('ops'), 'SOUL.md').status).toBe('not-loaded');
    expect(departures(as('main'))).toMatchObject({ tooling: 'compact', runtime: 'off' });
    expect(modeOf(as('main'), 'time')).toBe('default');
  });
});

describe('invalid values', () => {
  test.each([
    [{ preset: 'tiny' }, '"tiny"', 'default, lean, minimal'],
    [{ sections: { safety: 'compact' } }, '"compact"', 'default, off, prepend, append, replace'],
    [{ sections: { tooling: { mode: 'append' } } }, '"append"', 'default, compact, names, off'],
    [{ sections: { runtime: 'names' } }, '"names"', 'default, minimal, off'],
    [{ sections: { voice: false } }, 'false', 'sections.voice must be one of'],
    [{ sections: { skills: { progressive: 'yes' } } }, '"yes"', 'true, false'],
    [{ sections: ['voice'] }, '["voice"]', 'must be an object'],
    [{ cache: { boundary: 'on' } }, '"on"', 'auto, off'],
    [withFiles({ 'SOUL.md': { mode: 'runkind' } }), '"runkind"', 'inline, manifest, runKind, off'],
    [withFiles({ 'SOUL.md': { maxChars: -1 } }), '-1', 'a positive number'],
    [withFiles({ 'SOUL.md': 'off' }), '"off"', '{ mode: "inline" }'],
    ['lean', '"lean"', 'must be an object'],
  ])('%j is reported at the value and ignored', (systemPrompt, value, expected) => {
    const inspection = under(systemPrompt);
    const [{ span, message }] = inspection.findings;
    expect(summarise(inspection)).toEqual(['openclaw.json invalid-config error']);
    expect(JSON.stringify(configWith(systemPrompt)).slice(span.start, span.end)).toBe(value);
    expect(message).toContain(expected);
    expect(renderPrompt(inspection, 'whole')).toBe(renderPrompt(under({}), 'whole'));
  });

  test('names that are not documented are milder', () => {
    expect(summarise(under({ sections: { tools: 'off' } }))).toEqual([
      'openclaw.json invalid-config warning',
    ]);
    expect(summarise(under(withFiles({ 'user.md': { mode: 'inline' } })))).toEqual([
      'openclaw.json invalid-config information',
    ]);
  });

  test('one in an included file is reported there, for any agent', () => {
    const config = { agents: { ops: { systemPrompt: { $include: './p.json5' } } } };
    expect(summarise(inspectWith({ 'p.json5': '{preset: 1}' }, config))).toEqual([
      'p.json5 invalid-config error',
    ]);
  });

  test('one in the config option is reported at that option', () => {
    const project = JSON.stringify({ options: { config: configWith({ preset: 1 }) } });
    const [{ path, span }] = inspectWith({ '.prompt-inspector.json': project }).findings;
    expect([path, span.start]).toEqual([
      `${ROOT}/.prompt-inspector.json`,
      project.indexOf('{"agents'),
    ]);
  });
});

describe('skills', () => {
  const skill = (name, description = 'Does <things>.') => ({
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nSteps.`,
  });
  const fates = ({ assembly }) =>
    assembly.files.filter(({ role }) => role === 'listed').map(({ status }) => status);

  test('are listed after their section, subject to the agent’s list', () => {
    const config = { agents: { list: [{ id: 'main', skills: ['a'] }] } };
    const inspection = inspectWith({ ...skill('a'), ...skill('b') }, config);
    const titles = reportOf(inspection).sections.map(({ title }) => title);
    expect(titles.slice(5, 8)).toEqual(['skills', 'Your skills', 'memory']);
    expect(sectionOf(inspection, 'Your skills').text).toContain('Does &lt;things&gt;.');
    expect(fates(inspection)).toEqual(['whole', 'not-loaded']);
  });

  test('stop at 30,000 characters, or at 150', () => {
    const long = 'x'.repeat(14_000);
    const files = { ...skill('a', long), ...skill('b', long), ...skill('c', long), ...skill('d') };
    expect(fates(inspectWith(files))).toEqual(['whole', 'whole', 'dropped', 'dropped']);
    const many = Object.assign({}, ...Array.from({ length: 152 }, (_, n) => skill(`s${n}`)));
    expect(fates(inspectWith(many)).filter((fate) => fate === 'whole')).toHaveLength(150);
  });

  test.each([
    ['names', 'only its name'],
    ['compact', 'not documented'],
    [{ progressive: true }, 'not documented'],
    ['off', 'is "off"'],
  ])('have no invented entry as %o', (skills, reason) => {
    const inspection = inspectWith(skill('a'), configWith({ sections: { skills } }));
    expect(sectionOf(inspection, 'skills/a/SKILL.md').reason).toContain(reason);
    expect(renderPrompt(inspection, 'whole')).not.toContain('<skill>');
    expect(inspection.findings).toEqual([]);
  });
});
