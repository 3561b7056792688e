import type { Finding } from '../../finding';
import type { Host, SourceText } from '../../host';
import type { Exclusion, InputFile } from '../../model';
import { fromSource, type Traced } from '../../text/traced';
import type { Candidate, Scope } from './candidates';
import { stripComments } from './comments';
import { headerFindings, headerOf } from './header';
import { expandImports, fullAllowance, type Expansion, type Visit } from './imports';
import type { Selection } from './selection';
import type { Settings } from './settings';

/** A file that has a section, with its text as it is sent. */
export interface Loaded {
  readonly path: string;
  readonly notes: readonly string[];
  /** Absent for a file that is not an instruction file. */
  readonly scope?: Scope;
  readonly body: Traced;
  /** What was stripped from it, and from its imports. */
  readonly comments: Traced;
  readonly visits: readonly Visit[];
}

/** A file that has no section, although another may import it. */
export interface Unloaded extends Pick<InputFile, 'path' | 'source' | 'notes' | 'links'> {
  readonly exclusion: Exclusion;
}

export interface Instructions {
  readonly loaded: readonly Loaded[];
  readonly unloaded: readonly Unloaded[];
  readonly findings: readonly Finding[];
}

/** A file that is sent as it is, from `bodyStart` on. */
export const loadVerbatim = (
  path: string,
  source: SourceText,
  notes: readonly string[],
  bodyStart = 0,
): Loaded => ({
  path,
  notes,
  body: fromSource(source.text, { start: bodyStart, end: source.text.length }),
  comments: [],
  visits: [{ path, source, markup: [{ start: 0, end: bodyStart }], links: [] }],
});

/** Files that load later are expanded too, so that their imports are linked and checked. */
export function loadInstructions(
  host: Host,
  { allowsExternalImports }: Settings,
  { chosen, passedOver }: Selection,
): Instructions {
  const allowance = fullAllowance();
  // By place, because a file that is imported twice has its faults found twice.
  const findings = new Map<string, Finding>();

  function expand({ path, isRule, top }: Candidate, source: SourceText): Expansion {
    const bodyStart = isRule ? headerOf(source).bodyStart : 0;
    const confinedTo = allowsExternalImports ? undefined : top;
    const expansion = expandImports(host, { path, source, bodyStart, confinedTo }, allowance);
    for (const finding of [...(isRule ? headerFindings(path, source) : []), ...expansion.findings])
      findings.set(`${finding.path}:${finding.span.start}`, finding);
    return expansion;
  }

  const loaded = chosen.map((file): Loaded => {
    const { path, source, scope, loadReason } = file;
    const { text, visits } = expand(file, source);
    const { kept, comments } = stripComments(text);
    return { path, scope, notes: [scope, loadReason], body: kept, comments, visits };
  });
  const unloaded = passedOver.map((file): Unloaded => {
    const { path, source, scope, loadReason, exclusion } = file;
    const links =
      source && exclusion.isDeferred ? expand(file, source).visits[0]?.links : undefined;
    return { path, source, exclusion, links, notes: loadReason ? [scope, loadReason] : [scope] };
  });
  return { loaded, unloaded, findings: [...findings.values()] };
}
