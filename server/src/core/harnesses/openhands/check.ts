import type { Finding } from '../../finding';
import type { SourceText } from '../../host';
import type { Subject } from '../../inspect';
import { secretFindings } from '../../rules/secret-in-prompt';
import { volatileFinding } from '../../rules/volatile-in-stable';
import { fileAt, sentSpans } from '../../sent';
import { linesOf } from '../../text/lines';
import { overlapsAny, type Span } from '../../text/spans';
import { volatileTextIn } from '../../volatility';
import type { InlineText } from './given-text';
import { asSource, locateIn } from './literal';
import { detailsIn } from './personal-details';
import type { Settings } from './settings';
import { soulPathOf } from './static-block';
import { unsetLoaderFindings } from './unset-loader';

/** A finding about an option's own text, with the part of that text that it is about. */
export interface InlineFinding {
  readonly finding: Finding;
  readonly within: Span;
}

/** A line that the shared rules flag needs no second finding. */
function detailFindings({ discovery }: Subject, path: string, source: SourceText): Finding[] {
  const flagged = volatileTextIn(source).flatMap(({ span, unit }) => (unit ? [] : span));
  return detailsIn(source)
    .filter(({ span }) => !overlapsAny(flagged, span))
    .map(({ kind, span }) => ({
      code: 'volatile-in-stable',
      severity: 'warning',
      path,
      span,
      message: `This looks like ${kind}. ${discovery.caching.cost}`,
      match: kind,
    }));
}

const SECRET_ADVICE = 'Give it to OpenHands as a secret, so that only its name is sent';

/** The shared rules see only files, so an option's text is checked here. */
export function inlineFindings(
  subject: Subject,
  text: InlineText,
  zone: 'stable' | 'volatile',
): InlineFinding[] {
  const source = asSource(text.text);
  const { path } = text.origin;
  const changing =
    zone === 'stable'
      ? [
          ...volatileTextIn(source).map((each) => volatileFinding(subject, { path, source }, each)),
          ...detailFindings(subject, path, source),
        ]
      : [];
  return [...changing, ...secretFindings(path, source, SECRET_ADVICE)].map(
    ({ unit, ...finding }) => {
      const line = linesOf(source).lineAt(finding.span.start) + 1;
      const message = `Line ${line} of ${text.keys.at(-1)}: ${finding.message}`;
      return {
        finding: { ...finding, ...locateIn(subject, text, finding.span), message },
        within: unit ?? finding.span,
      };
    },
  );
}

/** Replacing the static block is meant, so it is only information; being ignored is not. */
function overrideFindings({ host, assembly }: Subject, { override, agent }: Settings): Finding[] {
  if (!override) return [];
  const place =
    override.kind === 'inline'
      ? override.origin
      : { path: override.path, span: linesOf(override.source).content(0) };
  if (agent === 'acp') {
    const message = 'system_prompt is not loaded: an ACP agent has a system prompt of its own.';
    return override.kind === 'inline'
      ? [{ code: 'not-loaded', severity: 'warning', ...place, message }]
      : [];
  }
  const soul = fileAt(assembly, soulPathOf(host));
  const lost =
    agent === 'plan'
      ? "OpenHands's planning instructions"
      : `OpenHands's guidance, its security policy included${soul?.status === 'not-loaded' ? `, nor ${soul.title}` : ''}`;
  const message = `system_prompt replaces the whole static block, so the model does not get ${lost}. To add to the prompt instead, use system_message_suffix.`;
  return [{ code: 'preset-replaced', severity: 'information', ...place, message }];
}

export function check(
  subject: Subject,
  settings: Settings,
  stableTexts: readonly InlineText[],
): Finding[] {
  const { assembly } = subject;
  const { suffix } = settings;
  const inline = [
    ...stableTexts.flatMap((text) => inlineFindings(subject, text, 'stable')),
    ...(suffix?.kind === 'inline' ? inlineFindings(subject, suffix, 'volatile') : []),
  ];
  return [
    ...overrideFindings(subject, settings),
    ...unsetLoaderFindings(subject, settings),
    ...inline.map(({ finding }) => finding),
    ...assembly.files.flatMap(({ path, source }) =>
      source && sentSpans(assembly, path, 'stable').length > 0
        ? detailFindings(subject, path, source)
        : [],
    ),
  ];
}
