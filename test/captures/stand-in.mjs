// A stand-in for OpenClaw: its markers and order, our own prose, and none of the product's code.
import { BOUNDARY, ROOT } from '../support/workspace.mjs';

export const OLD = '2026.7.35';
export const NEW = '2026.9.6';
export const TRACE = '../.openclaw/logs/cache-trace.jsonl';
export const PRIVATE = 'The safe opens with a limerick.';

const KEYS = { main: 'main', group: 'telegram:group:100', subagent: 'subagent:s1' };
const ORDER = {
  [OLD]: ['AGENTS.md', 'SOUL.md', 'IDENTITY.md', 'USER.md', 'TOOLS.md', 'MEMORY.md'],
  [NEW]: ['AGENTS.md', 'SOUL.md', 'IDENTITY.md', 'USER.md', 'MEMORY.md'],
};
const OPTIONAL = { [OLD]: ['MEMORY.md'], [NEW]: ['USER.md', 'MEMORY.md'] };
const LINE = `\n${BOUNDARY}\n`;

const own = (title) => `## ${title}\nStand-in words on ${title.toLowerCase()}.`;

export const skillFile = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\n`;

function fileText(files, name, { version, root }) {
  const path = `${root}/${name}`;
  if (files[name] === undefined) {
    return OPTIONAL[version].includes(name) ? [] : `## ${path}\n[MISSING] Expected at: ${path}`;
  }
  const text = files[name]
    .trimEnd()
    .replace(/\n{3,}/g, '\n\n')
    .replaceAll('\r\n', '\n');
  return text ? `## ${path}\n${text}` : [];
}

function catalogue(files) {
  const skills = Object.keys(files).flatMap((path) => {
    const name = /^skills\/(\w+)\/SKILL\.md$/.exec(path)?.[1];
    return name ? [[name, `~/agent/${path}`]] : [];
  });
  const bundled = ['bells', 'ropes'].map((name) => [name, `/opt/claw/skills/${name}/SKILL.md`]);
  const entries = [...skills, ...bundled]
    .sort()
    .map(
      ([name, location]) =>
        `  <skill>\n    <name>${name}</name>\n    <description>About ${name}</description>\n    <location>${location}</location>\n  </skill>`,
    );
  return ['<available_skills>', ...entries, '</available_skills>'];
}

/** The stable and the volatile block of a request. */
export function blocksFor(files, { version = NEW, session = 'main', root = ROOT } = {}) {
  const [isOld, isFull] = [version === OLD, session !== 'subagent'];
  const names = ORDER[version].filter((name) => isFull || /AGENTS|TOOLS/.test(name));
  const textOf = (name) => fileText(files, name, { version, root });
  const heartbeat = [isOld && isFull ? textOf('HEARTBEAT.md') : []].flat();
  const stable = [
    'You are a stand-in.',
    '## Tooling\n- read: Opens a file.\n- exec: Runs a program.',
    own('Skills'),
    ...catalogue(files),
    own('Workspace'),
    ...(isOld ? ['## Current Date & Time\nTime zone: UTC'] : []),
    '# Project Context\nThe files follow.',
    ...names.flatMap(textOf),
    ...(isOld && isFull ? [own('Silent Replies')] : []),
  ];
  const volatile = [
    ...(heartbeat.length > 0 ? ['# Dynamic Project Context\nThese change.', ...heartbeat] : []),
    isOld ? 'When exec says approval-pending, wait.' : own('Temporal Context'),
    own(isFull ? 'Messaging' : 'Subagent Context'),
    `## Runtime\nRuntime: agent=main | session=agent:main:${KEYS[session]}`,
  ];
  const whole = `${stable.join('\n')}\n${LINE}\n${volatile.join('\n')}`;
  const at = whole.indexOf(LINE);
  const blocks = [whole.slice(0, at).trimEnd(), whole.slice(at + LINE.length).trimStart()];
  const wrap = (tag, text) =>
    `<!-- openclaw:attempt:${tag} -->\n${text}\n<!-- /openclaw:attempt:${tag} -->`;
  return isOld
    ? { whole, blocks }
    : { blocks: [wrap('STABLE', blocks[0]), wrap('DYNAMIC', blocks[1])] };
}

/** What `render` must print. */
export const promptFor = (files, run) => blocksFor(files, run).blocks.join(LINE);

const messages = [{ role: 'user', content: PRIVATE }];

function header({ session = 'main', root = ROOT, ts = '2026-03-04T09:00:00.000Z' } = {}) {
  return { sessionKey: `agent:main:${KEYS[session]}`, workspaceDir: root, ts };
}

const systemFor = (files, run) => blocksFor(files, run).whole ?? promptFor(files, run);
const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const traceFor = (files, run) =>
  jsonLines(
    { ...header(run), stage: 'prompt:before', prompt: PRIVATE },
    { ...header(run), stage: 'stream:context', system: systemFor(files, run), messages },
    { ...header(run), stage: 'session:after', messages },
  );

export const trajectoryFor = (files, run) =>
  jsonLines({
    traceSchema: 'openclaw-trajectory',
    type: 'context.compiled',
    ...header(run),
    data: { systemPrompt: systemFor(files, run), messages },
  });

export function anthropicBody(files, run) {
  const [stable, volatile] = blocksFor(files, run).blocks;
  const cached = { type: 'text', text: stable, cache_control: { type: 'ephemeral' } };
  return { system: [cached, { type: 'text', text: volatile }], messages };
}

/** Such a provider gets one text, without the boundary line. */
export function openAiBody(files, run) {
  const content = systemFor(files, run).replaceAll(`${BOUNDARY}\n`, '');
  return { messages: [{ role: 'system', content }, ...messages] };
}
