import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findTargets, inspect, renderPrompt, reportOf } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';

/** Markers hold the workspace's path and are charged, so it is as long as when recorded. */
const BASE = '/tmp/case-abcdef';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };
const CASES = new URL('cases/openclaw/', import.meta.url);

const fill = (text) => text.replace(/\{\{(PROJECT|HOME)\}\}/g, (name) => PLACES[name]);
const filled = (value) => JSON.parse(fill(JSON.stringify(value)));

function contentOf(value) {
  if (value.base64 !== undefined) return Buffer.from(value.base64, 'base64');
  if (value.hardlink) return { hardlink: `${BASE}/${value.hardlink}` };
  if (!Array.isArray(value.repeat)) return value;
  let text = '';
  for (const [part, count] of value.repeat) {
    for (let n = 1; n <= count; n++) text += part.replaceAll('{n}', n);
  }
  return text;
}

function inspectCase({ files, options: { version, session, agent, config = {} } }) {
  const root = PLACES['{{PROJECT}}'];
  const defaults = { workspace: root, ...config.agents?.defaults };
  const all = {
    ...files,
    'project/.keep': '',
    'home/.openclaw/openclaw.json': JSON.stringify({
      ...config,
      agents: { ...config.agents, defaults },
    }),
  };
  const entries = Object.entries(all).map(([name, value]) => [`${BASE}/${name}`, contentOf(value)]);
  const host = memoryHost(Object.fromEntries(entries), { home: PLACES['{{HOME}}'] });
  const request = { root, choices: { harness: `openclaw@${version}`, session, agent } };
  return inspect(host, request, findTargets(host, request)[0]);
}

describe.each(readdirSync(CASES))('%s', (fileName) => {
  const cases = filled(JSON.parse(readFileSync(new URL(fileName, CASES), 'utf8')));

  test.each(cases)('$name', (recorded) => {
    const { expected } = recorded;
    const inspection = inspectCase(recorded);
    const { sections } = reportOf(inspection);

    const sent = sections.filter(({ path, zone }) => path && zone);
    expect(sent.map(({ path, zone, text }) => ({ path, zone, text }))).toEqual(expected.sections);

    const skills = sections.flatMap(({ entries = [] }) => entries.map(({ text }) => text));
    expect(skills).toEqual(expected.skills ?? []);

    const notice = sections.find(({ title }) => title === 'Bootstrap Context Notice');
    expect(notice?.zone ?? null).toBe(expected.truncationNotice);

    const { files, pools } = inspection.assembly;
    for (const { path, rawChars, injectedChars } of expected.accounting) {
      const file = files.find((each) => each.path === path);
      if (!file?.budget) continue;
      const charged = pools[0].spenders.find((each) => each.path === path)?.charged ?? 0;
      expect([path, file.budget.used, charged]).toEqual([path, rawChars, injectedChars]);
    }

    for (const { zone, text } of expected.sections) {
      expect(renderPrompt(inspection, zone)).toContain(text);
    }
  });
});
