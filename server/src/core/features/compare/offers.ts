import { HARNESSES } from '../../harnesses';
import type { ResolvedPrompt } from '../../contract/harness';
import { SESSION_NAMES } from '../../model/assembly';

/** Something to compare with, for an editor's picker. */
export interface Offer {
  readonly group: 'git' | 'release' | 'session' | 'harness' | 'capture';
  /** As `parseAgainst` reads it. */
  readonly against: string;
  readonly label: string;
  readonly description?: string;
}

const captureOffer = (path: string): Offer => ({
  group: 'capture',
  against: `capture:${path}`,
  label: 'The capture in use',
  description: 'what has changed since that request',
});

/** The other releases, kinds of session and harnesses, and the capture in use. */
export const offersFor = ({ harness, discovery, session, capture }: ResolvedPrompt): Offer[] => [
  ...harness.releases
    .filter((version) => version !== discovery.release.version)
    .map((version): Offer => {
      const against = `harness:${harness.id}@${version}`;
      return { group: 'release', against, label: `${harness.name} ${version}` };
    }),
  ...harness.sessions
    .filter((kind) => kind !== session)
    .map((kind): Offer => {
      const description = SESSION_NAMES[kind];
      return { group: 'session', against: `session:${kind}`, label: kind, description };
    }),
  ...HARNESSES.filter((other) => other !== harness).map(({ id, name }): Offer => {
    return { group: 'harness', against: `harness:${id}`, label: name };
  }),
  ...(capture.kind === 'used' ? [captureOffer(capture.path)] : []),
];
