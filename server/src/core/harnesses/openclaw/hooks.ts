// A plugin whose tool-result middleware hands each write to the hook, and appends its answer.
import { jsonFileOf } from '../../base/syntax/json';
import { HOOK_SECONDS, type PluginHooks } from '../../contract/hooks';

const ID = 'prompt-inspector';
const RUNTIMES = ['openclaw'];

const PACKAGE = {
  name: `${ID}-hook`,
  version: '1.0.0',
  type: 'module',
  openclaw: { extensions: ['./index.js'] },
};

const MANIFEST = {
  id: ID,
  name: 'Prompt Inspector',
  description: 'Tells the agent when a write cuts text out of its own prompt.',
  activation: { onStartup: true },
  contracts: { agentToolResultMiddleware: RUNTIMES },
  configSchema: { type: 'object', additionalProperties: false },
};

/** It runs inside OpenClaw, where a throw would turn a good write into an error. */
const moduleFor = (
  launcher: string | undefined,
): string => `import { execFile } from 'node:child_process';

const LAUNCHER = ${JSON.stringify(launcher ?? null)};

const ask = (event) =>
  new Promise((resolve) => {
    const shell = process.platform === 'win32';
    const options = { shell, timeout: ${1000 * HOOK_SECONDS}, windowsHide: true };
    const child = execFile(shell ? '"' + LAUNCHER + '"' : LAUNCHER, [], options, (_error, output) => resolve(output));
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  });

async function afterTool({ toolName, args, cwd, result }) {
  try {
    const output = await ask({ tool_name: toolName, tool_input: args, cwd, workspace: cwd });
    if (!output) return undefined;
    const text = JSON.parse(output).hookSpecificOutput.additionalContext;
    return { result: { ...result, content: [...result.content, { type: 'text', text }] } };
  } catch {
    return undefined;
  }
}

export default {
  id: '${ID}',
  register(api) {
    const options = { runtimes: ${JSON.stringify(RUNTIMES)}, matcher: ['write', 'edit', 'apply_patch', 'exec'] };
    if (LAUNCHER) api.registerAgentToolResultMiddleware(afterTool, options);
  },
};
`;

export const hooks: PluginHooks = {
  kind: 'plugin',
  files: (launcher) => ({
    'package.json': jsonFileOf(PACKAGE),
    'openclaw.plugin.json': jsonFileOf(MANIFEST),
    'index.js': moduleFor(launcher),
  }),
  step: (folder) => ({
    advice: 'To approve it, run this and restart the Gateway:',
    command: `openclaw plugins install --link ${folder} --force --accept-capabilities`,
  }),
  removalStep: {
    advice: 'It does nothing once the Gateway restarts. To unlink it too, run:',
    command: `openclaw plugins uninstall ${ID}`,
  },
};
