import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import { disabledFix, withChanges, type FileEdit, type Fix } from './fix';

/** Rewrites a reference. That works if no fault is left there, and none appears elsewhere. */
export function rewriteReference(
  subject: Subject,
  finding: Finding,
  title: string,
  change: FileEdit,
): Fix {
  const brokenIn = (findings: readonly Finding[]): Finding[] =>
    findings.filter(({ code }) => code === 'broken-import');
  const after = brokenIn(subject.rediscover(withChanges(subject.host, [change])).findings);
  const left = after.find(
    ({ path, span }) => path === finding.path && span.start === finding.span.start,
  );
  if (left) return disabledFix(title, left.message);
  return after.length < brokenIn(subject.discovery.findings).length
    ? { title, changes: [change] }
    : disabledFix(title, 'Another import would then be broken.');
}
