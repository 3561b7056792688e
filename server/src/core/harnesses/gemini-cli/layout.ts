// Where each part lands in the request, and the tags around it.
import type { Boundary, BuiltinSection, Section, Zone } from '../../model';
import { redact } from '../../secrets';
import { matchSpans } from '../../text/spans';
import { remove, textOf, type Traced } from '../../text/traced';
import { contextWrapper } from './entry';
import { NAME } from './identity';
import type { Entry } from './loader';
import type { Memory } from './memory';
import type { Settings } from './settings';

export const SEPARATOR = '\n\n';

export const BOUNDARY: Boundary = {
  line: `[${NAME} cache boundary: the first user message follows]`,
  worksInFiles: false,
};

const TOKENS = {
  core: 6500,
  coreWithoutGit: 6100,
  preamble: 171,
  header: 62,
  treeHeading: 50,
  treeEntry: 6,
};
export const MOST_TREE_ENTRIES = 200;

export interface Inputs {
  readonly settings: Settings;
  readonly memory: Memory;
  readonly systemFile?: Entry;
  readonly isInRepository: boolean;
  readonly treeEntries: number;
}

interface Place {
  readonly zone: Zone;
  readonly message?: string;
}

const SYSTEM: Place = { zone: 'stable' };
const FIRST_MESSAGE: Place = { zone: 'volatile', message: 'first user message' };
const TOOL_RESULT: Place = { zone: 'volatile', message: 'tool result' };

/** Only the system instruction gets this, and `\r\n` escapes it. */
const collapsed = (body: Traced): Traced => remove(body, matchSpans(textOf(body), /(?<=\n\n)\n+/g));

const filesAt = (place: Place, entries: readonly Entry[]): Section[] =>
  entries.map(({ path, body }) => ({
    kind: 'file',
    ...place,
    ...contextWrapper(path),
    path,
    body: place === SYSTEM ? collapsed(body) : body,
  }));

const onNextLine = (sections: readonly Section[]): Section[] =>
  sections.map((section, index) => (index === 0 ? { ...section, joiner: '\n' } : section));

const marker = ({ zone, message }: Place, text: string): Section => ({
  kind: 'text',
  zone,
  message,
  title: text,
  opening: '',
  text,
  closing: '',
  isMarker: true,
});

/** Nothing around nothing. */
function between(opening: string, inner: readonly Section[], closing: string): Section[] {
  const [first] = inner;
  if (!first) return [];
  return [marker(first, opening), ...onNextLine(inner), ...onNextLine([marker(first, closing)])];
}

/** Each group starts on the line after the last. */
const tagged = (tag: string, ...groups: readonly (readonly Section[])[]): Section[] =>
  between(`<${tag}>`, groups.flatMap(onNextLine), `</${tag}>`);

function coreOf({ systemFile, isInRepository }: Inputs): Section[] {
  if (systemFile) {
    const { path, body } = systemFile;
    if (body.length === 0) return [];
    return [{ kind: 'file', ...SYSTEM, path, opening: '', body: collapsed(body), closing: '' }];
  }
  const variety = isInRepository
    ? { estimatedTokens: TOKENS.core, variant: 'with git' }
    : { estimatedTokens: TOKENS.coreWithoutGit };
  const note = "names your skills and this project's paths";
  return [{ kind: 'builtin', ...SYSTEM, title: 'Core prompt', note, ...variety }];
}

function systemMemory({ memory, settings }: Inputs): Section[] {
  const user = filesAt(SYSTEM, memory.user);
  if (memory.personal.length > 0) {
    const index = between(
      '--- Private Project Memory Index (private, not committed to repo) ---',
      filesAt(SYSTEM, memory.personal),
      '--- End Private Project Memory Index ---',
    );
    const scopes = [tagged('global_context', user), tagged('user_project_memory', index)];
    return [marker(SYSTEM, '---'), ...tagged('loaded_context', ...scopes)];
  }
  const preamble: BuiltinSection = {
    kind: 'builtin',
    ...SYSTEM,
    title: 'Context preamble',
    estimatedTokens: TOKENS.preamble,
    variant: redact(settings.names.join(', ')),
  };
  return user.length > 0 ? [preamble, ...tagged('loaded_context', user)] : [];
}

function firstMessage({ memory, settings, treeEntries }: Inputs): Section[] {
  const builtin = (title: string, estimatedTokens: number, note: string): Section => ({
    kind: 'builtin',
    ...FIRST_MESSAGE,
    title,
    estimatedTokens,
    note,
  });
  const treeTokens = TOKENS.treeHeading + TOKENS.treeEntry * treeEntries;
  const header = [
    builtin('Session header', TOKENS.header, 'varies with the date'),
    ...(settings.hasFolderTree
      ? [builtin('Folder tree', treeTokens, 'varies with any file added or removed')]
      : []),
  ];
  const loaded = tagged(
    'loaded_context',
    tagged('extension_context', filesAt(FIRST_MESSAGE, memory.extension)),
    tagged('project_context', filesAt(FIRST_MESSAGE, memory.project)),
  );
  return tagged('session_context', header, loaded);
}

const withToolResult = (entries: readonly Entry[]): Section[] =>
  between(
    '--- Newly Discovered Project Context ---',
    filesAt(TOOL_RESULT, entries),
    '--- End Project Context ---',
  );

export const sectionsOf = (inputs: Inputs): Section[] => [
  ...coreOf(inputs),
  ...systemMemory(inputs),
  ...firstMessage(inputs),
  ...inputs.memory.onRead.flatMap(withToolResult),
];
