import type { Mismatch } from '../../../model/capture';
import { SESSION_NAMES } from '../../../model/assembly';
import { nodeAt, stringsOf, type JsonNode } from '../../../base/syntax/json';
import { listOf } from '../../../base/text/wording';
import type { ReleaseRules } from '../releases';
import type { Wanted } from './records';
import type { ParsedCapture } from './parse';

const LINE_NAMES = { '2026.7': 'up to 2026.7', '2026.8': 'from 2026.8 on' };

/** `holders` are the parts of the config that can have a `tools` key. */
function deniedTools(
  { head }: ParsedCapture,
  holders: readonly (JsonNode | undefined)[],
): string[] {
  const tooling = head.before.find(({ title }) => title === 'Tooling')?.text ?? '';
  const denied = holders.flatMap((holder) => stringsOf(nodeAt(holder, 'tools', 'deny')));
  const listed = Array.from(tooling.matchAll(/^- (\w+)(?=[: ]|$)/gm), ([, name = '']) => name);
  return listed.filter((name) => denied.includes(name));
}

export function mismatchesOf(
  parts: ParsedCapture,
  wanted: Wanted,
  rules: ReleaseRules,
  holders: readonly (JsonNode | undefined)[],
): Mismatch[] {
  const { line, run } = parts;
  const mismatches: Mismatch[] = [];
  if (line && line !== rules.line) {
    const reason = `it is from a release ${LINE_NAMES[line]}, and ${rules.version} is mirrored`;
    mismatches.push({ of: 'release', reason });
  }
  if (run.session && run.session !== wanted.session) {
    const reason = `it is of ${SESSION_NAMES[run.session]}, not ${SESSION_NAMES[wanted.session]}`;
    mismatches.push({ of: 'session', reason });
  }
  if (run.workspace && !wanted.isWorkspace(run.workspace)) {
    mismatches.push({ of: 'workspace', reason: `it is of another workspace, ${run.workspace}` });
  } else if (run.agent && run.agent !== wanted.agent) {
    mismatches.push({ of: 'workspace', reason: `it is of another agent, ${run.agent}` });
  }
  const denied = deniedTools(parts, holders);
  if (denied.length > 0) {
    const reason = `it lists tools that the config now denies: ${listOf(denied)}`;
    mismatches.push({ of: 'config', reason });
  }
  return mismatches;
}
