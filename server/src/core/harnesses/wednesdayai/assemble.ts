import { explainOmissions, notLoaded } from '../../input-file';
import type { Assembly, FileSection, InputFile, Pool, Section, SessionKind } from '../../model';
import { sourceSpans } from '../../text/traced';
import { spendBudget, type Fitted } from './budget';
import { caveatsOf } from './caveats';
import { ceilingPool } from './ceiling';
import { identityOf, type ContextFile, type ContextFiles } from './context-files';
import { layOut, manifestEntry } from './layout';
import { isOnlyListed, whyLeftOut, whyOnlyListed } from './selection';
import type { Settings } from './settings';
import type { Catalogue } from './skills';

export interface Inputs {
  readonly settings: Settings;
  readonly context: ContextFiles;
  readonly skills: Catalogue;
}

const unsent = (file: ContextFile, reason: string): InputFile =>
  notLoaded(identityOf(file), { reason, isFault: false });

function describe({ file, body, budget, shortfall }: Fitted, pool: Pool): InputFile {
  const { source, refusal, rule, isExtra } = file;
  if (refusal) {
    const refused = notLoaded(identityOf(file), { reason: refusal.reason, isFault: true });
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

const fileSection = ({ file, body }: Fitted): FileSection => ({
  kind: 'file',
  zone: 'unknown',
  path: file.path,
  opening: `## ${file.promptPath}\n`,
  body,
  closing: '',
});

export function assemble({ settings, context, skills }: Inputs, session: SessionKind): Assembly {
  const leftOut: InputFile[] = [];
  const wanted = context.files.filter((file) => {
    const reason = whyLeftOut(file, session, settings);
    if (reason) leftOut.push(unsent(file, reason));
    return !reason;
  });
  const inlined = wanted.filter((file) => !isOnlyListed(file));
  const { fitted, pool } = spendBudget(inlined, settings.totalLimit);
  const fits = new Map(fitted.map((fit) => [fit.file, fit]));

  const sections = wanted.flatMap((file): Section[] => {
    const fit = fits.get(file);
    if (!fit) return [manifestEntry(file)];
    return fit.body.length > 0 ? [fileSection(fit)] : [];
  });
  const files = wanted.map((file) => {
    const fit = fits.get(file);
    return fit ? describe(fit, pool) : unsent(file, whyOnlyListed(file));
  });
  return {
    sections: layOut(settings, { skills: skills.entries, files: sections }),
    separator: '\n',
    files: [...files, ...leftOut, ...context.ignored, ...skills.files],
    pools: [pool, ceilingPool(inlined), ...(skills.pool ? [skills.pool] : [])],
    caveats: caveatsOf(settings, session, { all: context.files, wanted }),
  };
}
