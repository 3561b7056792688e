// Puts a prompt of Copilot CLI's in the form in which the real requests were recorded.
import { renderPrompt } from '../../server/src/core';
import { bodyText, wrappedText } from '../../server/src/core/model/render';
import { expand, hostForCase, inspectAt } from './cases.mjs';

const BASE = '/tmp/case';
export const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

const PROSE = {
  'About the scoped rules': 'rule-table:498',
  'About the extra folders': 'folder-table:517',
  'folder note': 'folder-note:23',
  'reminder lead': 'from:25',
  'reminder request': 'apply:41',
  'more skills': 'more-skills:46',
  'agent introduction': 'agent-intro:209',
  'Skill customize-cloud-agent': 'skill:443',
  'Skill github-pr-media': 'skill:324',
};

const withProse = (text) =>
  text.replace(/\[Copilot CLI built-in, not shown: (.*?), about .*?\]/g, (whole, titles) =>
    titles
      .split(' … ')
      .map((title) => (title in PROSE ? `{{BUILTIN:${PROSE[title]}}}` : `<<${title}>>`))
      .join('\n'),
  );

const ENTRIES = {
  'Extra folders': () => ({ kind: 'folder' }),
  'Scoped rules': (text) => {
    const [, applyTo, description] = /^\| (.*) \| '.*' \| (.*) \|$/.exec(text);
    return { kind: 'instruction', applyTo, description: description || undefined };
  },
  Skills: (text) => {
    const [, name = text, description] =
      /<name>(.*)<\/name>\n {2}<description>([^]*)<\/description>/.exec(text) ?? [];
    return { kind: 'skill', name, description };
  },
  Subagents: (text) => {
    const [, name, description] = /^- \*\*(.*)\*\*: (.*)/.exec(text);
    return { kind: 'agent', name, description };
  },
};

export function inspectCase({ files, options: { gitRoots, cwd, env, reads = [], ...rest } }) {
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const options = {
    ...rest,
    cwd: `${BASE}/${cwd}`,
    env: { COPILOT_MODEL: 'claude-sonnet-4.5', ...env },
    reads: reads.map((name) => `${BASE}/${name}`),
  };
  const host = hostForCase(BASE, { ...files, ...repositories });
  return inspectAt(host, `${BASE}/project`, { harness: 'copilot-cli', options });
}

export function recordOf(inspection, { options: { reads = [], calls = [] } }) {
  const { sections } = inspection.assembly;
  if (sections.length === 0) return { files: [], listed: [], instructions: null, refused: true };
  const whole = withProse(renderPrompt(inspection, 'whole'));
  const own = sections.filter(({ kind }) => kind === 'file');
  const asFile = (section) => ({ path: section.path, text: bodyText(section) });
  const listed = Object.entries(ENTRIES).flatMap(([catalogue, read]) =>
    own
      .filter((section) => section.catalogue === catalogue)
      .map((section) => ({ path: section.path, ...read(bodyText(section)) })),
  );
  const steps = [
    ...reads.map((read) => [read, `${BASE}/${read}`]),
    ...calls.map(({ tool, input }) => [tool, tool === 'view' && input.path]),
  ];
  const onRead = steps.map(([read, path]) => {
    const name = path && path.replace(`${BASE}/project/`, '');
    const later = own.filter(({ message }) => message === `user message after viewing ${name}`);
    return { read, files: later.map(asFile), text: withProse(later.map(wrappedText).join('')) };
  });
  return {
    files: own.filter(({ zone, catalogue }) => zone === 'stable' && !catalogue).map(asFile),
    listed,
    instructions: /<\/tools>\n\n([^]*)\n<<Notifications/.exec(whole)[1],
    onRead: onRead.length > 0 ? onRead : undefined,
    skills: listed.some(({ kind }) => kind === 'skill')
      ? /<available_skills>\n([^]*)\n<\/available_skills>/.exec(whole)[1]
      : undefined,
    agent: /<agent_instructions>[^]*<\/agent_instructions>/.exec(whole)?.[0],
  };
}

export const expectedOf = ({ expected }) =>
  JSON.parse(JSON.stringify(expected), (_key, value) => expand(value));
