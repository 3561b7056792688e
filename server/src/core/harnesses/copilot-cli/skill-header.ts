// Why the front matter of a skill or an agent is refused.
import type { Field } from '../../base/syntax/front-matter';
import type { Exclusion } from '../../model/assembly';
import { fault } from '../../model/input-file';
import type { FileHeader } from '../../toolkit/rule-folders';

/** The types that a skill's keys must have. */
const TYPES = {
  name: 'string',
  description: 'string',
  'argument-hint': 'string',
  'user-invocable': 'boolean',
  'disable-model-invocation': 'boolean',
} as const;

export const mistypedIn = ({
  fields,
}: FileHeader): { key: string; type: string; field: Field } | undefined =>
  Object.entries(TYPES).flatMap(([key, type]) => {
    const field = fields.get(key);
    return field && typeof field.value !== type ? { key, type, field } : [];
  })[0];

export const whyInvalid = ({ fault: error }: FileHeader): Exclusion | undefined =>
  error && { ...fault(`its front matter is not valid YAML: ${error.error}`), span: error.span };

export function whyMistyped(header: FileHeader): Exclusion | undefined {
  const mistyped = mistypedIn(header);
  if (!mistyped) return undefined;
  const { key, type, field } = mistyped;
  const form = type === 'string' ? 'text, in quotes' : 'true or false, with no quotes';
  return { ...fault(`its ${key} must be ${form}`), span: field.span };
}
