import { sourceSpans } from '../../base/text/traced';
import type { Assembly, InputFile, Pool, Section, SessionKind } from '../../model/assembly';
import { byDesign, explainOmissions, fault, notLoaded } from '../../model/input-file';
import { fileSection } from '../../toolkit/sections';
import { identityOf } from '../openclaw/bootstrap-files';
import { totalPool, type Allotment } from '../openclaw/budget';
import type { SkillCatalogue } from '../openclaw/skills/catalogue';
import { spendBudget } from './budget';
import { caveatsOf } from './caveats';
import { ceilingPool } from './ceiling';
import type { ContextFile, ContextFiles } from './context-files';
import { layOut, manifestEntry } from './layout';
import { isOnlyListed, whyLeftOut, whyOnlyListed } from './selection';
import type { Settings } from './settings';

export interface Inputs {
  readonly settings: Settings;
  readonly context: ContextFiles;
  readonly skills: SkillCatalogue;
}

const unsent = (file: ContextFile, reason: string): InputFile =>
  notLoaded(identityOf(file), byDesign(reason));

function describe(
  { file, body, budget, shortfall }: Allotment<ContextFile>,
  pool: Pool,
): InputFile {
  const { source, refusal, rule, isExtra } = file;
  if (refusal) {
    const refused = notLoaded(identityOf(file), fault(refusal.reason));
    return body.length > 0 ? { ...refused, status: 'missing' } : refused;
  }
  if (!budget?.used) return unsent(file, 'it is empty');
  const written = { span: { start: 0, end: budget.used }, reason: 'limit' as const };
  const isSure = rule.isDocumented || !rule.isDefaultMode;
  return {
    ...identityOf(file),
    status: body.length === 0 ? 'dropped' : shortfall ? 'truncated' : 'whole',
    budget,
    cutBy: shortfall === 'total-limit' ? pool : undefined,
    omissions: explainOmissions(source, sourceSpans(body), [written]),
    notes: [
      isSure ? `mode ${rule.mode}` : 'undocumented, so it may not be sent',
      ...(isExtra ? ['added by bootstrap-extra-files'] : []),
    ],
  };
}

export function assemble({ settings, context, skills }: Inputs, session: SessionKind): Assembly {
  const leftOut: InputFile[] = [];
  const wanted = context.files.filter((file) => {
    const reason = whyLeftOut(file, session, settings);
    if (reason) leftOut.push(unsent(file, reason));
    return !reason;
  });
  const inlined = wanted.filter((file) => !isOnlyListed(file));
  const allotments = spendBudget(inlined, settings.totalLimit);
  const pool = totalPool(allotments, settings.totalLimit);
  const byFile = new Map(allotments.map((allotment) => [allotment.file, allotment]));
  const sections = wanted.flatMap((file): Section[] => {
    const body = byFile.get(file)?.body;
    if (!body) return [manifestEntry(file)];
    const opening = `## ${file.promptPath}\n`;
    return body.length > 0 ? [fileSection('unknown', file.path, body, { opening })] : [];
  });
  const files = wanted.map((file) => {
    const allotment = byFile.get(file);
    return allotment ? describe(allotment, pool) : unsent(file, whyOnlyListed(file));
  });
  return {
    sections: layOut(settings, { skills: skills.sections, files: sections }),
    separator: '\n',
    files: [...files, ...leftOut, ...context.ignored, ...skills.files],
    pools: [pool, ceilingPool(inlined), ...(skills.pool ? [skills.pool] : [])],
    caveats: caveatsOf(settings, session, { all: context.files, wanted }),
  };
}
