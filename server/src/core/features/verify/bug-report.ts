import type { ResolvedPrompt } from '../../contract/harness';
import { fileAt } from '../../model/queries';
import type { Difference } from './difference';

const KINDS: Readonly<Record<Difference['kind'], string>> = {
  missing: 'Predicted, and not in the real prompt',
  extra: 'In the real prompt, and not predicted',
  changed: 'Sent otherwise than predicted',
};

/** It holds kinds, sizes and names that the harness fixes: no text or path of the user's. */
export function describeForBugReport(prompt: ResolvedPrompt, difference: Difference): string {
  const { host, harness, discovery, capture, session, assembly } = prompt;
  const { kind, path, offset, lengths, characters } = difference;
  const captured = capture.kind === 'used' ? capture.captured : undefined;
  const file = path === null ? undefined : fileAt(assembly, path);
  const name = host.path.basename(path ?? '');
  const isFixedName =
    /^[A-Z]+(\.[a-z]+)?\.md$/.test(name) &&
    (harness.isInstructionFile(name) || name === 'SKILL.md');
  const fileName = isFixedName ? name : 'a file';
  const what = path === null ? 'text around the files' : fileName;
  const traits = [
    file?.scope,
    file?.role,
    file?.status,
    file?.parent && 'imported',
    ...new Set(file?.omissions.map(({ reason }) => `omits ${reason}`)),
  ].filter(Boolean);
  return [
    `Harness: ${harness.id} ${captured?.version ?? 'of an unknown release'}, mirrored as ${discovery.release.version}`,
    `Capture: ${captured?.format}, ${session} session, ${host.platform}`,
    `${KINDS[kind]}: ${what}${traits.length > 0 ? ` (${traits.join(', ')})` : ''}`,
    `Predicted ${lengths[0]} characters, real ${lengths[1]}; they part at ${offset}`,
    `There the prediction has ${characters[0]}, and the real prompt ${characters[1]}`,
  ].join('\n');
}
