// Sorts out which of the user's choices are meant for one reader. They come in layers: the project
// file, an editor's settings and picks, and flags.
import * as v from 'valibot';
import { isObject } from '../base/syntax/json';
import type { ProjectFile } from '../config/project-file';
import {
  USER_CONFIG_SCHEMA,
  type Choice,
  type InspectOptions,
  type Rejection,
  type UserConfig,
} from '../config/user-config';
import { areKin, type Harness, type Reader } from '../contract/harness';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from '../contract/launch';
import { HARNESSES } from '../harnesses';

export interface ConfigLayer {
  readonly origin: Choice['origin'];
  readonly config: UserConfig;
}

/** Options of every harness, which also have a flag or a key of their own. */
const COMMON_OPTIONS = new Map<string, v.GenericSchema>([
  ['version', v.string('a string')],
  ['agent', USER_CONFIG_SCHEMA.entries.agent],
  ['session', USER_CONFIG_SCHEMA.entries.session],
]);
/** These mean the same to every harness that has them. */
const SHARED_OPTIONS = [WORKING_FOLDER_OPTION, ACTIVE_FILE_OPTION, 'reads', 'env'];
/** In an editor these say which reader to show, and leave the others as they are. */
const VIEW_CHOICES = ['agent', 'session', WORKING_FOLDER_OPTION, ACTIVE_FILE_OPTION];

/** Weakest first. */
export const layersOf = (options: InspectOptions, project: ProjectFile): ConfigLayer[] => [
  { origin: 'project', config: project.userConfig },
  ...(options.editor ?? []).map((config) => ({ origin: 'editor' as const, config })),
  { origin: 'flags', config: options.userConfig },
];

export const harnessById = (id = ''): Harness | undefined =>
  HARNESSES.find((harness) => harness.id === id.toLowerCase());

/** Each `ID` or `ID@VERSION` of a layer. */
function harnessEntries({ origin, config: { harness: named = [] } }: ConfigLayer) {
  return [named].flat().map((value, index) => {
    const [id, version] = value.split('@');
    const keys = Array.isArray(named) ? ['harness', String(index)] : ['harness'];
    return {
      id,
      harness: harnessById(id),
      choice: { name: 'version', value: version, keys, origin },
    };
  });
}

export const harnessesIn = (layer: ConfigLayer): Harness[] => [
  ...new Set(harnessEntries(layer).flatMap(({ harness }) => harness ?? [])),
];

export const noSuchHarness = (id = ''): string =>
  `There is no harness "${id}". The harnesses are: ${HARNESSES.map((each) => each.id).join(', ')}.`;

export const unknownHarnesses = (layers: readonly ConfigLayer[]): Rejection[] =>
  layers
    .flatMap(harnessEntries)
    .flatMap(({ id, harness, choice }) =>
      harness ? [] : { ...choice, message: noSuchHarness(id) },
    );

const schemaOf = ({ options }: Harness, name: string): v.GenericSchema | undefined =>
  Object.hasOwn(options, name) ? options[name]?.schema : COMMON_OPTIONS.get(name);

/** Options that stand under a harness's id are its own. The others are flat. */
const isNested = ([name, value]: [string, unknown]): boolean =>
  harnessById(name) !== undefined && isObject(value);

/**
 * A choice that names no harness belongs to the first of `owners` that could take it. If none
 * could, it is for whichever can; and if that is nobody, the first owner reports it.
 */
function belongsTo(harness: Harness, owners: readonly Harness[], name: string): boolean {
  const takes = (each: Harness): boolean => name === 'capture' || !!schemaOf(each, name);
  const owner = SHARED_OPTIONS.includes(name) ? undefined : owners.find(takes);
  if (owner) return areKin(owner, harness) && takes(harness);
  return HARNESSES.some(takes) ? takes(harness) : harness === (owners[0] ?? harness);
}

function choicesIn(layer: ConfigLayer, harness: Harness, owners: readonly Harness[]) {
  const { origin, config } = layer;
  const choicesAt = (entries: [string, unknown][], ...keys: string[]): Choice[] =>
    entries.map(([name, value]) => ({ name, value, keys: [...keys, name], origin }));
  const options = Object.entries(config.options ?? {});
  const { agent, session, capture } = config;
  const flat = [
    ...choicesAt(
      options.filter((entry) => !isNested(entry)),
      'options',
    ),
    ...choicesAt(Object.entries({ agent, session, capture })),
  ];
  const nested = config.options?.[harness.id];
  const own = [
    ...flat.filter(({ name }) => belongsTo(harness, owners, name)),
    ...choicesAt(isObject(nested) ? Object.entries(nested) : [], 'options', harness.id),
    ...harnessEntries(layer).flatMap((entry) => (entry.harness === harness ? entry.choice : [])),
  ];
  return {
    own: own.filter(({ value }) => value !== undefined),
    foreign: flat.filter((each) => each.keys[0] === 'options' && !own.includes(each)),
  };
}

/** A working folder of null undoes a weaker layer's, so that an editor follows the active file. */
const isUnpinning = ({ name, value }: Pick<Choice, 'name' | 'value'>): boolean =>
  name === WORKING_FOLDER_OPTION && value === null;

function faultIn(harness: Harness, { name, value }: Choice): string | undefined {
  if (name === 'capture') return undefined;
  const schema = schemaOf(harness, name);
  if (!schema) {
    const known = Object.keys(harness.options).join(', ');
    return `${harness.name} has no option "${name}". The options are: ${known}.`;
  }
  if (isUnpinning({ name, value })) return undefined;
  const [issue] = v.safeParse(schema, value).issues ?? [];
  if (issue) return `The option ${name} must be ${issue.message}.`;
  const text = value as string;
  if (name === 'version' && !harness.versionPattern.test(text)) {
    return `"${text}" is not a release of ${harness.name}. One looks like ${harness.releases[0]}.`;
  }
  if (name === 'session' && !harness.sessions.some((kind) => kind === text)) {
    return `${harness.name} has no ${text} session. It has: ${harness.sessions.join(', ')}.`;
  }
  return undefined;
}

/** Where agents are subagents, choosing one chooses that session, and the other way round. */
function withSubagent({ defaultSubagent }: Harness, choices: Choice[]): Choice[] {
  if (defaultSubagent === undefined) return choices;
  const session = chosen(choices, 'session')?.value ?? (chosen(choices, 'agent') && 'subagent');
  if (session !== 'subagent') return choices.filter(({ name }) => name !== 'agent');
  const implied = (name: string, value: string): Choice => ({
    name,
    value,
    keys: [],
    origin: 'engine',
  });
  return [implied('session', session), implied('agent', defaultSubagent), ...choices];
}

export interface Choices {
  /** Weakest first. */
  readonly accepted: readonly Choice[];
  readonly rejections: readonly Rejection[];
  /** The names of the options that are set for another harness. */
  readonly foreign: readonly string[];
}

export function choicesFor(
  { harness, harnesses, isView }: Pick<Reader, 'harness' | 'harnesses' | 'isView'>,
  layers: readonly ConfigLayer[],
): Choices {
  const accepted: Choice[] = [];
  const rejections = unknownHarnesses(layers);
  const foreign = new Set<string>();
  let namedInEditor: Harness[] = [];
  for (const layer of layers) {
    const [named, isEditor] = [harnessesIn(layer), layer.origin === 'editor'];
    if (isEditor && named.length > 0) namedInEditor = named;
    const owners = [isEditor ? namedInEditor : named, harnesses].find(({ length }) => length > 0);
    const found = choicesIn(layer, harness, owners ?? []);
    for (const { name } of found.foreign) foreign.add(name);
    for (const choice of found.own) {
      if (isEditor && !isView && VIEW_CHOICES.includes(choice.name)) continue;
      const message = faultIn(harness, choice);
      if (message) rejections.push({ ...choice, message });
      else accepted.push(choice);
    }
  }
  return { accepted: withSubagent(harness, accepted), rejections, foreign: [...foreign] };
}

/** The choice of that name that is in force. */
export function chosen(choices: readonly Choice[], name: string): Choice | undefined {
  const choice = choices.findLast((each) => each.name === name);
  return choice && !isUnpinning(choice) ? choice : undefined;
}

export const choosesView = ({ accepted, rejections }: Choices): boolean =>
  [...accepted, ...rejections].some(
    ({ origin, name }) => origin === 'editor' && VIEW_CHOICES.includes(name),
  );

export const isTrial = (name: string): boolean =>
  HARNESSES.some(({ options }) => Object.hasOwn(options, name) && options[name]?.isTrial);

const withoutTrials = (options: Record<string, unknown> = {}): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(options)
      .filter(([name]) => !isTrial(name))
      .map((entry) =>
        isNested(entry) ? [entry[0], withoutTrials(entry[1] as typeof options)] : entry,
      ),
  );

/**
 * The same choices with the real limits, and with flags that add readers and hide none, as an
 * editor's picks do. `undefined` when that is how they are already.
 */
export function unnarrowed(options: InspectOptions): InspectOptions | undefined {
  const { userConfig: flags, editor = [] } = options;
  const { harness, agent, session, options: set = {} } = flags;
  const hasTrial = ({ options: own = {} }: UserConfig): boolean =>
    JSON.stringify(withoutTrials(own)) !== JSON.stringify(own);
  if (!(harness ?? agent ?? session ?? Object.keys(set)[0]) && !editor.some(hasTrial))
    return undefined;
  const layers = [...editor, flags].map((each) => ({
    ...each,
    options: withoutTrials(each.options),
  }));
  return { ...options, userConfig: {}, editor: layers };
}
