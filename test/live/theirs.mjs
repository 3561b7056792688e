// One turn of the real program, reduced to the parts that come from the user's files.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { withGateway } from './gateway.mjs';

const TURN_TIMEOUT_MS = 600_000;
const SESSION_KEYS = { subagent: 'subagent:s1', cron: 'cron:c1', group: 'telegram:group:100' };
const BOUNDARY = '<!-- OPENCLAW_CACHE_BOUNDARY -->';
const NOTICE = '[Bootstrap truncation warning]';
const FILE_HEADING = /(?:^|\n)## (\{\{PROJECT\}\}\/.*)(?=\n|$)/;
const OWN_SKILL = /<location>(?:\{\{PROJECT\}\}|~\/\.(?:openclaw[\w-]*|agents)\/skills)/;

/** Nothing closes a file's text, so it ends where one of these built-in parts starts. */
const AFTER_FILES = new RegExp(
  `\n+(?:${[
    '<!-- /openclaw:attempt:',
    `${BOUNDARY}\n\n(?=# Dynamic|If exec|## )`,
    '## (?:Silent Replies|Messaging|Subagent Context|Runtime|Heartbeats|Sub-Agent Delegation)\n',
    '# Dynamic Project Context\n',
    'If exec ',
  ].join('|')})`,
);

const upToBuiltIn = (text) => text.split(AFTER_FILES)[0];

function sectionsOf(blocks) {
  const sections = [];
  for (const { zone, text } of blocks) {
    const [lead, ...rest] = text.split(FILE_HEADING);
    // The harness's own boundary line survives only when one in a file came first.
    const isSplitFile = zone === 'volatile' && text.includes(BOUNDARY) && sections.length > 0;
    const carried = upToBuiltIn(lead.replace(/^<!-- openclaw:attempt:DYNAMIC -->\n/, ''));
    if (isSplitFile && !carried.startsWith(BOUNDARY)) {
      sections.push({ path: sections.at(-1).path, zone, text: carried });
    }
    for (let at = 0; at < rest.length; at += 2) {
      sections.push({ path: rest[at], zone, text: upToBuiltIn(rest[at + 1]).slice(1) });
    }
  }
  return sections;
}

/** In the form of a recorded case's `expected`. */
export function observe({ system, messages }, { injectedWorkspaceFiles }) {
  const blocks = system.map(({ cache_control: isCached, text }) => ({
    zone: isCached ? 'stable' : 'volatile',
    text,
  }));
  const noticeInMessage = JSON.stringify(messages).includes(NOTICE) ? 'message' : null;
  const skills = blocks[0].text.match(/ {2}<skill>\n.*?<\/skill>/gs) ?? [];
  return {
    sections: sectionsOf(blocks),
    accounting: injectedWorkspaceFiles
      .filter(({ missing }) => !missing)
      .map(({ path, rawChars, injectedChars }) => ({ path, rawChars, injectedChars })),
    truncationNotice: blocks.find(({ text }) => text.includes(NOTICE))?.zone ?? noticeInMessage,
    skills: skills.filter((entry) => OWN_SKILL.test(entry)),
  };
}

/** Skills may need a program, so both sides get the same search path. */
export const environmentFor = ({ node }, { home, env }) => ({
  ...env,
  HOME: home,
  PATH: `${path.dirname(node)}:/usr/bin:/bin`,
});

export async function theirs(harness, place, launch, standIn) {
  const { agent = 'main', session, config, profile } = launch;
  const command = [harness.program, ...(profile ? ['--profile', profile] : []), 'agent'];
  const target = session
    ? ['--session-key', `agent:${agent}:${SESSION_KEYS[session]}`]
    : ['--agent', agent];
  const options = {
    cwd: place.project,
    env: {
      ...environmentFor(harness, place),
      OPENCLAW_NO_AUTO_UPDATE: '1',
      NODE_COMPILE_CACHE: harness.compileCache,
    },
    timeout: TURN_TIMEOUT_MS,
  };
  function turn(...flags) {
    const args = [...command, ...flags, ...target, '--message', 'hello', '--json'];
    const running = promisify(execFile)(harness.node, args, { ...options, maxBuffer: Infinity });
    running.child.stdin.end();
    return running;
  }
  const { stdout, stderr } = await (config?.hooks
    ? withGateway(harness, options, turn)
    : turn('--local'));
  const [request] = standIn.requests;
  if (!request) throw new Error(`OpenClaw sent no request. ${stderr}`);
  const reply = place.parse(stdout.slice(stdout.indexOf('{')));
  const { meta } = reply.result ?? reply;
  return observe(place.parse(JSON.stringify(request)), meta.systemPromptReport);
}
