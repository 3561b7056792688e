// Claude Code's log of a conversation. It has the prompt twice: as attachments, and as the request.
import { firstRecords } from '../../../analysis/captures/json-lines';
import { fieldOf, stringAt, timeAt, toolSchemasOf } from '../../../analysis/captures/requests';
import type { OpenFile } from '../../../base/files/host';
import { sum } from '../../../base/sum';
import type { Captured, Usage } from '../../../model/capture';
import { textOfParts } from '../../../toolkit/captured-parts';
import { DEFAULT_MODEL, layoutFor } from '../builtins';
import {
  findPart,
  folderIn,
  inRequestOrder,
  isReminder,
  kindOf,
  KINDS,
  marksOf,
  reminder,
  unwrapped,
  type Part,
  type Reminder,
} from './parts';
import { partsOfRequest } from './request';
import { systemParts } from './system-prompt';

export const TRANSCRIPT = 'transcript';

/** The snapshot with the tools comes just after the first answer. */
const RECORDS_AFTER_ANSWER = 40;

const typeOf = (record: unknown): string | undefined => stringAt(record, 'type');

const listAt = (value: unknown, ...keys: string[]): unknown[] =>
  [fieldOf(value, ...keys)].filter(Array.isArray).flat();

function stringsAt(value: unknown, key: string): string[] | undefined {
  const strings = listAt(value, key).filter((each) => typeof each === 'string');
  return strings.length > 0 ? strings : undefined;
}

const firstString = (records: readonly unknown[], ...keys: string[]): string | undefined =>
  records.map((record) => stringAt(record, ...keys)).find(Boolean);

interface Opening {
  /** Those ahead of the first answer. */
  readonly records: readonly unknown[];
  readonly answer?: unknown;
  readonly snapshot?: unknown;
}

function openingOf(file: OpenFile): Opening {
  const records: unknown[] = [];
  let [answer, snapshot]: unknown[] = [];
  let left = RECORDS_AFTER_ANSWER;
  for (const record of firstRecords(file)) {
    const attachment = fieldOf(record, 'attachment');
    if (typeOf(attachment) === 'prompt_snapshot' && !fieldOf(snapshot, 'tools'))
      snapshot = attachment;
    if (!answer && typeOf(record) === 'assistant') answer = record;
    if (!answer) records.push(record);
    else if (fieldOf(snapshot, 'tools') || --left === 0) break;
  }
  return { records, answer, snapshot };
}

/** The bodies that the `api-request` records stand for. Some are for side jobs, such as a title. */
function requestsIn(records: readonly unknown[]): object[] {
  const ofType = (type: string): unknown[] => records.filter((each) => typeOf(each) === type);
  const find = (type: string, key: string, hash: unknown): unknown =>
    ofType(type).find((each) => fieldOf(each, key) === hash);
  return ofType('api-request').map((request) => {
    const shape = find('api-request-shape', 'shapeHash', fieldOf(request, 'shapeHash'));
    return {
      model: fieldOf(request, 'params', 'model'),
      system: fieldOf(shape, 'shape', 'system'),
      tools: fieldOf(shape, 'shape', 'tools'),
      messages: listAt(request, 'tail').map((hash) =>
        fieldOf(find('api-request-blob', 'hash', hash), 'message'),
      ),
    };
  });
}

function remindersOf(record: unknown, hasSystemMessage: boolean): Reminder[] {
  const attachment = fieldOf(record, 'attachment');
  const kind = KINDS.find((each) => marksOf(each).attachment === typeOf(attachment));
  if (!kind) return [];
  const files = listAt(attachment, 'files').map((file) => ({
    path: stringAt(file, 'path') ?? '',
    content: stringAt(file, 'content') ?? '',
  }));
  return listAt(record, 'rendered').flatMap((rendered) => {
    const block = stringAt(rendered, 'content');
    if (!block) return [];
    const text = unwrapped(block) ?? block;
    const isMemory = kind === 'instructions' && kindOf(text) === 'memory';
    return {
      ...reminder(isMemory ? 'memory' : kind, text, hasSystemMessage),
      files,
      names: stringsAt(attachment, 'names') ?? stringsAt(attachment, 'addedTypes'),
      builtInNames: stringsAt(attachment, 'builtInTypes'),
    };
  });
}

function usageOf(answer: unknown): Usage | undefined {
  const count = (key: string): number => Number(fieldOf(answer, 'message', 'usage', key)) || 0;
  const cachedTokens = count('cache_read_input_tokens');
  const promptTokens = sum([
    count('input_tokens'),
    count('cache_creation_input_tokens'),
    cachedTokens,
  ]);
  return promptTokens > 0 ? { promptTokens, cachedTokens } : undefined;
}

/** Attachments say what each text is, so they are preferred to the request's markers. */
function promptIn({ records, answer, snapshot }: Opening) {
  const paragraphs = stringsAt(snapshot, 'systemPrompt');
  const request = requestsIn(records)
    .map((body) => ({ body, parts: partsOfRequest(body, paragraphs) }))
    .find(({ parts }) => parts.some((part) => !isReminder(part)));
  const model =
    firstString(records, 'attachment', 'identity', 'modelId') ??
    stringAt(request?.body, 'model') ??
    stringAt(answer, 'message', 'model');
  const hasSystemMessage = request
    ? request.parts.some(({ message }) => message === 1)
    : !layoutFor(model ?? DEFAULT_MODEL).leadsWithEnvironment;
  const attached = records
    .flatMap((record) => remindersOf(record, hasSystemMessage))
    .filter((part, _, all) => findPart(all, part.kind) === part);
  const unattached = request?.parts
    .filter(isReminder)
    .filter(({ kind }) => !findPart(attached, kind));
  const reminders = inRequestOrder([...attached, ...(unattached ?? [])]);
  const blocks = paragraphs && [stringAt(snapshot, 'cliPrefix') ?? '', paragraphs.join('\n\n')];
  const system =
    request?.parts.filter((part) => !isReminder(part)) ??
    (blocks ? systemParts(blocks, reminders, paragraphs) : []);
  const parts: Part[] = system.length > 0 && reminders.length > 0 ? [...system, ...reminders] : [];
  const tools = listAt(snapshot, 'tools').map((tool) => fieldOf(tool, 'schema') ?? tool);
  const toolSchemas =
    toolSchemasOf(request?.body) ?? (tools.length > 0 ? JSON.stringify(tools) : undefined);
  return { parts, model, toolSchemas };
}

/** Nothing until the prompt is written in full, nor for another kind of file. */
export function readTranscript(file: OpenFile): Captured | undefined {
  const opening = openingOf(file);
  const { parts, model, toolSchemas } = promptIn(opening);
  if (parts.length === 0) return undefined;
  const { records, answer } = opening;
  const isSubagents = records.some((record) => fieldOf(record, 'isSidechain') === true);
  return {
    ...textOfParts(parts),
    format: TRANSCRIPT,
    time: records.map((record) => timeAt(record, 'timestamp')).find(Boolean),
    version: firstString(records, 'version'),
    model,
    toolSchemas,
    usage: usageOf(answer),
    run: {
      workspace: firstString(records, 'cwd') ?? folderIn(parts),
      session: isSubagents ? 'subagent' : 'main',
    },
  };
}
