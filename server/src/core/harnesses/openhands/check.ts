import { secretFindings } from '../../analysis/rules/secret-in-prompt';
import { volatileFindings } from '../../analysis/rules/volatile-in-stable';
import { volatileTextIn } from '../../analysis/volatility';
import { linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { overlapsAny, type Span } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import { fileAt, sentSpans } from '../../model/queries';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import type { InlineText } from './launch-text';
import { asSource } from '../../base/text/source';
import { locateIn } from './literal';
import { soulPathOf } from './locations';
import { detailsIn } from './personal-details';
import type { Settings } from './settings';
import { unsetLoaderFindings } from './unset-loader';

/** A finding about an option's own text, with the part of that text that it is about. */
export interface InlineFinding {
  readonly finding: Finding;
  readonly within: Span;
}

/** A line that the shared rules flag needs no second finding. */
function detailFindings(
  { discovery }: ResolvedPrompt,
  path: string,
  source: SourceText,
): Finding[] {
  const flagged = volatileTextIn(source).flatMap(({ span, confidence }) =>
    confidence === 'certain' ? span : [],
  );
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
  prompt: ResolvedPrompt,
  text: InlineText,
  zone: 'stable' | 'volatile',
): InlineFinding[] {
  const source = asSource(text.text);
  const { path } = text.origin;
  const changing =
    zone === 'stable'
      ? [
          ...volatileTextIn(source).flatMap((each) =>
            volatileFindings(prompt, { path, source }, each),
          ),
          ...detailFindings(prompt, path, source),
        ]
      : [];
  return [...changing, ...secretFindings(path, source, SECRET_ADVICE)].map(
    ({ unit, ...finding }) => {
      const line = linesOf(source).lineAt(finding.span.start) + 1;
      const message = `Line ${line} of ${text.keys.at(-1)}: ${finding.message}`;
      return {
        finding: { ...finding, ...locateIn(prompt, text, finding.span), message },
        within: unit ?? finding.span,
      };
    },
  );
}

/** Replacing the static block is meant, so it is only information; being ignored is not. */
function overrideFindings(
  { host, assembly }: ResolvedPrompt,
  { override, agent }: Settings,
): Finding[] {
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
  prompt: ResolvedPrompt,
  settings: Settings,
  stableTexts: readonly InlineText[],
): Finding[] {
  const { assembly } = prompt;
  const { suffix } = settings;
  const inline = [
    ...stableTexts.flatMap((text) => inlineFindings(prompt, text, 'stable')),
    ...(suffix?.kind === 'inline' ? inlineFindings(prompt, suffix, 'volatile') : []),
  ];
  return [
    ...overrideFindings(prompt, settings),
    ...unsetLoaderFindings(prompt, settings),
    ...unfollowedImports(prompt),
    ...inline.map(({ finding }) => finding),
    ...assembly.files.flatMap(({ path, source }) =>
      source && sentSpans(assembly, path, 'stable').length > 0
        ? detailFindings(prompt, path, source)
        : [],
    ),
  ];
}
