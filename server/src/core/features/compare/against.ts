import { UserConfigError } from '../../config/user-config-error';
import { SESSION_KINDS, type SessionKind } from '../../model/assembly';

/** What today's prompt is compared with. */
export type Against =
  | { readonly kind: 'git'; readonly ref: string }
  /** `choice` is ID or ID@VERSION. */
  | { readonly kind: 'harness'; readonly choice: string }
  | { readonly kind: 'session'; readonly session: SessionKind }
  | { readonly kind: 'capture'; readonly path: string };

const FORMS = 'git:REF, harness:ID[@VERSION], session:KIND or capture:FILE';

export function parseAgainst(text: string): Against {
  const reject = (message: string): UserConfigError => new UserConfigError(['against'], message);
  const [, kind, value = ''] = /^(\w+):(.+)$/s.exec(text) ?? [];
  if (kind === 'git') return { kind, ref: value };
  if (kind === 'harness') return { kind, choice: value };
  if (kind === 'capture') return { kind, path: value };
  if (kind !== 'session') throw reject(`Cannot compare with "${text}". Expected ${FORMS}.`);
  const session = SESSION_KINDS.find((known) => known === value);
  if (session) return { kind, session };
  throw reject(`There is no "${value}" session. The kinds are: ${SESSION_KINDS.join(', ')}.`);
}
