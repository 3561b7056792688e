// Files that steps start from.
const TOPICS = ['Boats', 'Cranes', 'Docks', 'Engines', 'Flags', 'Gulls', 'Hulls', 'Ice'];

export const STAMP = 'Last updated: 2026-03-04 09:15';
export const BOUNDARY = '<!-- OPENCLAW_CACHE_BOUNDARY -->';

export const README = { 'README.md': '# Notes\n' };

/** In prompt order. */
export const MAIN_FILES = {
  'AGENTS.md': '# Rules\n\nAsk first.\n\n## Money\n\nSpend nothing.\n',
  'SOUL.md': '# Soul\n\nBe kind.\n',
  'IDENTITY.md': 'Name: Heron\n',
  'USER.md': TOPICS.map((topic) => `## ${topic}\n\n${`Likes ${topic} a lot. `.repeat(12)}\n`).join(
    '\n',
  ),
  'TOOLS.md': 'The printer is called shed.\n',
  'MEMORY.md': 'The gate sticks.\n',
};

/** A workspace with no finding. */
export const OPENCLAW = { ...README, ...MAIN_FILES };

/** The same, with some of the user's text below the cache boundary. */
export const WITH_VOLATILE = {
  ...OPENCLAW,
  'MEMORY.md': `The gate sticks.\n\n${BOUNDARY}\n${STAMP}\n`,
};

/** USER.md is over the limit of the agent "day", and within that of "night". */
export const TWO_AGENTS = {
  'openclaw.json': JSON.stringify({
    agents: {
      defaults: { bootstrapMaxChars: 1500 },
      list: [{ id: 'day' }, { id: 'night', bootstrapMaxChars: 9000 }],
    },
  }),
};

export const projectFile = (config) => ({ '.prompt-inspector.json': JSON.stringify(config) });
