import path from 'node:path';

/** What matters of an after-tool event, whichever harness sent it. */
export interface ToolEvent {
  readonly name: string;
  readonly cwd: string;
  /** Set by a harness whose agent has a workspace of its own. */
  readonly workspace?: string;
  /** The files that the tool or its patch wrote. A shell command names none. */
  readonly files: readonly string[];
  /** The one file's text before the write, where the harness gives it; null for a new file. */
  readonly earlierText?: string | null;
  /** A shell command or a patch. */
  readonly command?: string;
}

type Fields = Readonly<Record<string, unknown>> | undefined;

const textOf = (value: unknown): string | undefined =>
  (typeof value === 'string' && value) || undefined;

const filesInPatch = (command: string): string[] =>
  command.trimStart().startsWith('*** Begin Patch')
    ? Array.from(command.matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)/gm), ([, file = '']) =>
        file.trim(),
      )
    : [];

export function parseEvent(json: string): ToolEvent {
  const event = JSON.parse(json.replace(/^\uFEFF/, '')) as Fields;
  const [input, response] = [event?.tool_input as Fields, event?.tool_response as Fields];
  const cwd = path.resolve(textOf(event?.cwd) ?? '.');
  const file = textOf(input?.file_path ?? input?.path);
  const command = textOf([input?.command ?? input?.input].flat().join(' '));
  const earlier =
    response?.originalFile !== undefined
      ? response.originalFile
      : (response?.returnDisplay as Fields)?.originalContent;
  return {
    name: /^\w+$/.exec(textOf(event?.hook_event_name) ?? '')?.[0] ?? 'PostToolUse',
    cwd,
    workspace: textOf(event?.workspace),
    files: (file ? [file] : filesInPatch(command ?? '')).map((each) => path.resolve(cwd, each)),
    earlierText: typeof earlier === 'string' || earlier === null ? earlier : undefined,
    command,
  };
}
