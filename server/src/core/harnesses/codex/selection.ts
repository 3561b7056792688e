import { byDesign, fault } from '../../exclusion';
import { readText, type ReadFailure } from '../../files/read-text';
import type { Host, SourceText } from '../../host';
import type { Exclusion, Limit } from '../../model';
import type { Config } from './config';
import type { Unloaded } from './files';
import { OWN_NAMES } from './locations';
import { isEmpty } from './white-space';

/** The file that Codex takes from a folder. */
export interface Chosen {
  readonly path: string;
  readonly source: SourceText;
  readonly notes: readonly string[];
}

export interface Selection {
  readonly chosen: readonly Chosen[];
  readonly unloaded: readonly Unloaded[];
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
  };
}

function choose(
  candidates: readonly Candidate[],
  winner: Candidate | undefined,
  scope: string,
  switchedOff?: string,
): Selection {
  const hidden = winner ? candidates.slice(candidates.indexOf(winner) + 1) : [];
  function whyNot(candidate: Candidate): Exclusion | undefined {
    if (isBlankFile(candidate)) return byDesign('it is blank');
    if (winner && hidden.includes(candidate)) return hiddenBy(winner, candidate);
    const reason = candidate.failure?.error ?? switchedOff;
    return reason === undefined ? undefined : fault(reason);
  }
  const unloaded = candidates.flatMap((candidate) => {
    const exclusion = whyNot(candidate);
    return exclusion ? { path: candidate.path, source: candidate.source, exclusion } : [];
  });
  if (!winner?.source || whyNot(winner)) return { chosen: [], unloaded };
  const notes = [scope, ...hidden.map(({ name }) => `hides ${name}`)];
  return { chosen: [{ path: winner.path, source: winner.source, notes }], unloaded };
}

/** Here, unlike in a project, a blank file lets the next one through. */
export function selectUserFile(host: Host, { codexHome }: Config): Selection {
  const candidates = candidatesIn(host, codexHome, OWN_NAMES);
  const winner = candidates.find((each) => each.isFile && !isBlankFile(each));
  return choose(candidates, winner, 'User');
}

function whySwitchedOff({ trust, shown }: Config, limit: Limit): string | undefined {
  if (trust?.value === 'untrusted') {
    const place = trust.layer.scope === 'arguments' ? 'the arguments' : shown(trust.origin.path);
    return `the project's trust_level is "untrusted" in ${place}`;
  }
  return limit.value === 0 ? `${limit.source} is 0, which turns project files off` : undefined;
}

/** Root first. */
export function selectProjectFiles(host: Host, config: Config, limit: Limit): Selection {
  const selections = config.chain.map((folder) => {
    const candidates = candidatesIn(host, folder, config.names);
    const winner = candidates.find(({ isFile }) => isFile);
    return choose(candidates, winner, 'Project', whySwitchedOff(config, limit));
  });
  return {
    chosen: selections.flatMap(({ chosen }) => chosen),
    unloaded: selections.flatMap(({ unloaded }) => unloaded),
  };
}
