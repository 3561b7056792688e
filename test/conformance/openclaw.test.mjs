import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { hostForCase, inspectAt, readCases } from './cases.mjs';

/** Markers hold the workspace's path and are charged, so it is as long as when recorded. */
const BASE = '/tmp/case-abcdef';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

function inspectCase({ files, options }) {
  const { version, session, agent, config = {}, env = {} } = options;
  const { configFile = 'home/.openclaw/openclaw.json' } = options;
  const root = PLACES['{{PROJECT}}'];
  const agents = { ...config.agents, defaults: { workspace: root, ...config.agents?.defaults } };
  const host = hostForCase(
    BASE,
    {
      ...files,
      'project/.keep': '',
      [configFile]: JSON.stringify({ ...config, agents }),
    },
    { env },
  );
  return inspectAt(host, root, { harness: `openclaw@${version}`, session, agent });
}

describe.each(readdirSync(new URL('cases/openclaw', import.meta.url)))('%s', (fileName) => {
  const cases = readCases(`openclaw/${fileName}`, PLACES);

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
