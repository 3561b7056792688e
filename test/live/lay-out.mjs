import fs from 'node:fs';
import path from 'node:path';
import { expand } from '../conformance/case-files.mjs';
import { GATEWAY } from './gateway.mjs';

/** The case's own config, with a model that the stand-in serves. */
function configFor(own, url) {
  const model = { id: 'm1', name: 'm1', contextWindow: 1_000_000, maxTokens: 4096 };
  const provider = { baseUrl: url, apiKey: 'none', api: 'anthropic-messages', models: [model] };
  const defaults = {
    workspace: '{{PROJECT}}',
    skipBootstrap: true,
    model: { primary: 'mock/m1' },
    // The cached block is how the request shows the boundary.
    params: { cacheRetention: 'short' },
    userTimezone: 'UTC',
    ...own.agents?.defaults,
  };
  return {
    update: { checkOnStart: false },
    ...(own.hooks && { gateway: GATEWAY }),
    models: { providers: { mock: provider } },
    ...own,
    agents: { ...own.agents, defaults },
  };
}

/** Writes a case to a new folder. Markers hold its path, so that is as long as in recorded cases. */
export function layOut({ files, options }, url) {
  const { config = {}, configFile = 'home/.openclaw/openclaw.json', env = {} } = options;
  const base = fs.mkdtempSync('/tmp/case-');
  const [project, home] = [`${base}/project`, `${base}/home`];
  const placed = (text) => text.replaceAll('{{PROJECT}}', project).replaceAll('{{HOME}}', home);
  const all = { ...files, [configFile]: JSON.stringify(configFor(config, url)) };
  fs.mkdirSync(project);
  for (const [name, value] of Object.entries(all)) {
    const file = path.join(base, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (value.symlink) fs.symlinkSync(placed(value.symlink), file);
    else if (value.hardlink) fs.linkSync(path.join(base, value.hardlink), file);
    else if (value.base64 !== undefined) fs.writeFileSync(file, value.base64, 'base64');
    else fs.writeFileSync(file, placed(expand(value)));
  }
  return {
    project,
    home,
    env: JSON.parse(placed(JSON.stringify(env))),
    /** Parses JSON, with the two folders written as in a recorded case. */
    parse: (text) =>
      JSON.parse(text.replaceAll(project, '{{PROJECT}}').replaceAll(home, '{{HOME}}')),
    remove: () => fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 }),
  };
}
