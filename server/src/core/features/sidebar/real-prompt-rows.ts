// What the real program was seen to send, and what the provider counted.
import { tokensOf } from '../../analysis/tokens';
import { FILE_START } from '../../base/text/spans';
import { linesOf } from '../../base/text/lines';
import { countOf, formatNumber, listOf, percent } from '../../base/text/wording';
import type { ShownPrompt } from '../../engine/real-prompt';
import { fileAt } from '../../model/queries';
import { captureRow } from '../capture';
import { describeUsage } from '../figures';
import { sentenceRows, type Row } from '../row';
import {
  describeAgreement,
  describeSeen,
  describeVerification,
  isProved,
  verificationOf,
  type Verification,
} from '../verify';

const MAX_NAMED = 3;

function placeOf(
  { assembly }: ShownPrompt,
  { path, line }: NonNullable<Verification['difference']>,
): Row['place'] {
  const source = path === null ? undefined : fileAt(assembly, path)?.source;
  return path === null
    ? undefined
    : { path, span: source && line ? linesOf(source).content(line - 1) : FILE_START };
}

function usageRows(prompt: ShownPrompt): Row[] {
  const { usage } = prompt;
  if (!usage) return [];
  const { total, tools = 0 } = tokensOf(prompt);
  const tooltip = describeUsage(usage, total + tools);
  return [
    {
      key: 'usage',
      kind: 'usage',
      label: 'Measured',
      description: `${countOf(usage.promptTokens, 'tokens')}`,
      tooltip,
      children: [
        {
          key: 'estimate',
          kind: 'usage',
          label: 'Estimated',
          description: `~${formatNumber(total + tools)} tokens`,
          tooltip,
        },
        {
          key: 'cached',
          kind: 'usage',
          label: 'From the cache',
          description: percent(usage.cachedTokens, usage.promptTokens),
          tooltip,
        },
      ],
    },
  ];
}

function verificationRow(prompt: ShownPrompt, verification: Verification, now: Date): Row {
  const { difference, leftOut } = verification;
  const { harness, capture } = prompt;
  const answer = `${describeAgreement(verification)} ${harness.name}`;
  // These come after the answer, where they may be clipped.
  const release = capture.kind === 'used' && capture.captured.version;
  const circumstances = [release, describeSeen(verification, now)].filter(Boolean).join(', ');
  const isCompared = isProved(verification) || difference !== null;
  const where =
    difference &&
    `It differs in ${difference.title}${difference.line ? `, at line ${difference.line}` : ''}.`;
  const since =
    leftOut.length > 0 &&
    `Left out, as changed since or not captured: ${listOf(leftOut, MAX_NAMED)}.`;
  const details = [where, since].filter((each) => typeof each === 'string');
  const report: Row = {
    key: 'report',
    kind: 'bug-report',
    label: 'Copy for a bug report',
    tooltip: difference?.bugReport,
  };
  return {
    key: 'verified',
    kind: isProved(verification) ? 'verified' : 'unverified',
    label: isCompared ? answer : 'Changed since the last run',
    description: isCompared ? circumstances : undefined,
    tooltip: [`${describeVerification(verification, now)}.`, ...details].join('\n'),
    loss: difference ? 'some' : undefined,
    place: difference ? placeOf(prompt, difference) : undefined,
    isOpen: difference !== null,
    children: [
      ...sentenceRows(details.join(' ')),
      ...(difference ? [report] : []),
      captureRow(prompt, now),
    ],
  };
}

export function realPromptRows(prompt: ShownPrompt, now: Date): Row[] {
  const verification = verificationOf(prompt);
  return [
    ...(verification ? [verificationRow(prompt, verification, now)] : []),
    ...usageRows(prompt),
  ];
}
