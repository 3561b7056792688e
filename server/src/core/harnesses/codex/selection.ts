// The one file that Codex takes from each folder, and why the others lose.
import type { Host } from '../../base/files/host';
import { readText, type ReadFailure } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import { capitalise } from '../../base/text/wording';
import type { Exclusion, FileScope, Limit } from '../../model/assembly';
import { byDesign, commonFault, fault } from '../../model/input-file';
import type { SourceFile } from '../../toolkit/imports';
import type { FileUse } from '../../toolkit/input-files';
import type { LaunchContext } from './launch';
import { OWN_NAMES } from './locations';
import { isEmpty } from './white-space';

export type Chosen = SourceFile & FileUse;

export interface Selection {
  readonly chosen: readonly Chosen[];
  readonly unsent: readonly FileUse[];
}

interface Candidate {
  readonly name: string;
  readonly path: string;
  readonly isFile: boolean;
  readonly source?: SourceText;
  readonly failure?: ReadFailure;
}

function candidatesIn(host: Host, folder: string, names: readonly string[]): Candidate[] {
  return names.flatMap((name) => {
    const path = host.path.join(folder, name);
    const read = readText(host, path);
    if (!read) return [];
    const isFile = host.files.stat(path)?.kind === 'file';
    return { name, path, isFile, ...('error' in read ? { failure: read } : { source: read }) };
  });
}

const isBlankFile = ({ source }: Candidate): boolean =>
  source !== undefined && isEmpty(source.text);

/** Nothing is lost when it is a copy of the other, or is another tool's pointer to it. */
function hiddenBy(winner: Candidate, { name, source }: Candidate): Exclusion {
  const text = source?.text.trim() ?? '';
  const isPointer = !OWN_NAMES.includes(name) && text.includes(winner.name);
  const although = isBlankFile(winner) ? ', although it is blank' : '';
  return {
    reason: `Codex reads one file in a folder, and ${winner.name} comes first${although}`,
    isFault: !isPointer && !winner.source?.text.includes(text),
    cause: winner.path,
  };
}

function choose(
  candidates: readonly Candidate[],
  winner: Candidate | undefined,
  scope: FileScope,
  switchedOff?: Exclusion,
): Selection {
  const hidden = winner ? candidates.slice(candidates.indexOf(winner) + 1) : [];
  function whyNot(candidate: Candidate): Exclusion | undefined {
    if (isBlankFile(candidate)) return byDesign('it is blank');
    if (winner && hidden.includes(candidate)) return hiddenBy(winner, candidate);
    return candidate.failure ? fault(candidate.failure.error) : switchedOff;
  }
  const unsent = candidates.flatMap((candidate) => {
    const exclusion = whyNot(candidate);
    return exclusion ? { path: candidate.path, source: candidate.source, exclusion } : [];
  });
  if (!winner?.source || whyNot(winner)) return { chosen: [], unsent };
  const notes = [capitalise(scope), ...hidden.map(({ name }) => `hides ${name}`)];
  return { chosen: [{ path: winner.path, source: winner.source, scope, notes }], unsent };
}

/** Here, unlike in a project, a blank file lets the next one through. */
export function selectUserFile({ host, codexHome }: LaunchContext): Selection {
  const candidates = candidatesIn(host, codexHome, OWN_NAMES);
  const winner = candidates.find((each) => each.isFile && !isBlankFile(each));
  return choose(candidates, winner, 'user');
}

function whySwitchedOff({ trust, shown }: LaunchContext, limit: Limit): Exclusion | undefined {
  if (trust?.value === 'untrusted') {
    const place = trust.layer.scope === 'arguments' ? 'the arguments' : shown(trust.origin.path);
    return {
      ...commonFault(`the project's trust_level is "untrusted" in ${place}`),
      awaitsTrust: true,
    };
  }
  return limit.value === 0
    ? commonFault(`${limit.source} is 0, which turns project files off`)
    : undefined;
}

/** Root first. */
export function selectProjectFiles(context: LaunchContext, limit: Limit): Selection {
  const selections = context.chain.map((folder) => {
    const candidates = candidatesIn(context.host, folder, context.names);
    const winner = candidates.find(({ isFile }) => isFile);
    return choose(candidates, winner, 'project', whySwitchedOff(context, limit));
  });
  return {
    chosen: selections.flatMap(({ chosen }) => chosen),
    unsent: selections.flatMap(({ unsent }) => unsent),
  };
}
