import { ancestors } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import type { Host, SourceText } from '../../host';
import type { Location } from '../../model';
import { remember } from '../../text/remember';
import { spanOfMatch, type Span } from '../../text/spans';

export interface EnvValue {
  readonly value: string;
  /** Absent unless a file set it. */
  readonly origin?: Location;
}

export type Environment = (name: string) => EnvValue | undefined;

const ASSIGNMENT = /^[ \t\uFEFF]*(?:export[ \t]+)?([\w.-]+)[ \t]*=(.*)$/gm;

const assignmentsIn = remember(({ text }: SourceText) => {
  const assignments = new Map<string, { value: string; span: Span }>();
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [, name = '', written = ''] = match;
    const quoted = /^(["'`])(.*?)\1/.exec(written.trim());
    const value = quoted?.[2] ?? written.replace(/#.*/, '').trim();
    assignments.set(name, { value, span: spanOfMatch(match) });
  }
  return assignments;
});

/** The process's variables, under those that the user chose. */
export function launchEnvironment(
  host: Host,
  chosen: Readonly<Record<string, string>> = {},
  origin?: Location,
): Environment {
  return (name) => {
    if (Object.hasOwn(chosen, name)) return { value: chosen[name] as string, origin };
    const value = host.env[name];
    return typeof value === 'string' ? { value } : undefined;
  };
}

/** Fills the gaps from the first `.env` file found. */
export function withDotEnv(host: Host, env: Environment, cwd: string, config: string): Environment {
  const folders = [
    ...ancestors(host, cwd).flatMap((folder) => [host.path.join(folder, '.llxprt'), folder]),
    config,
    host.home,
  ];
  const path = folders
    .map((folder) => host.path.join(folder, '.env'))
    .find((candidate) => host.files.stat(candidate));
  const source = path && readIfPossible(host, path);
  if (!source) return env;
  return (name) => {
    const found = assignmentsIn(source).get(name);
    return env(name) ?? (found && { value: found.value, origin: { path, span: found.span } });
  };
}
