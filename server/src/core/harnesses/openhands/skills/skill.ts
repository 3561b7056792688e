import type { Finding } from '../../../model/finding';
import type { InputFile } from '../../../model/assembly';
import type { Span } from '../../../base/text/spans';
import type { Readable, Site } from '../files';
import { wholeOf } from '../python-text';

export const isSkillFile = (fileName: string): boolean => fileName.toLowerCase() === 'skill.md';

export type Scope = 'project' | 'user' | 'public' | 'plugin';

/** A value in the front matter, and where it is written. */
export interface Written {
  readonly text: string;
  readonly span: Span;
}

/** OpenHands makes a skill of every instruction file, AGENTS.md included. */
export interface Skill extends Readable {
  readonly name: string;
  readonly scope: Scope;
  readonly form: 'plain' | 'SKILL.md' | 'command';
  /** The text that the agent gets. */
  readonly body: Span;
  readonly frontMatter?: Span;
  readonly writtenName?: Written;
  readonly description?: Written;
  /** What brings the body into a conversation; none for a plain file means that it is always sent. */
  readonly trigger?: { readonly kind: 'paths' | 'keywords'; readonly values: readonly string[] };
  /** Whether OpenHands ends the body with a request for missing inputs. */
  readonly asksForInputs?: boolean;
  readonly isHidden?: boolean;
}

/** What one place yields. */
export interface SkillSet {
  readonly skills: readonly Skill[];
  readonly rejected: readonly InputFile[];
}

/** One search for skills, which counts what it opens and reports the limits that it meets. */
export interface SkillSearch extends Site {
  opened: number;
  readonly findings: Finding[];
  readonly caveats: string[];
}

export const gather = (all: readonly SkillSet[]): SkillSet => ({
  skills: all.flatMap(({ skills }) => skills),
  rejected: all.flatMap(({ rejected }) => rejected),
});

export const accept = (...skills: readonly Skill[]): SkillSet => ({ skills, rejected: [] });
export const reject = (...rejected: readonly InputFile[]): SkillSet => ({ skills: [], rejected });

/** Sent exactly as written, front matter and all. */
export const rawSkill = (file: Readable, name: string, scope: Scope): Skill => ({
  ...file,
  name,
  scope,
  form: 'plain',
  body: wholeOf(file.source),
});
