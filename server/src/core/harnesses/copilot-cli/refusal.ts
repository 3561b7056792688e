// Copilot CLI cuts nothing. When the fixed part of its prompt is too large for the model, it sends no request.
import { firstLine } from '../../analysis/rules/describe';
import { sum } from '../../base/sum';
import { countOf, formatNumber } from '../../base/text/wording';
import type { Assembly } from '../../model/assembly';
import { byDesign, notLoaded } from '../../model/input-file';
import { sentInstructions } from '../../model/queries';
import { wrappedText } from '../../model/render';
import type { LaunchContext } from './launch';
import { CHECKED_MODEL, NAME } from './locations';

/** The share of the model's prompt limit that the fixed part may take, as measured at three limits. */
const USABLE_SHARE = 0.77;
const CHECKED_MODEL_LIMIT = 168_000;
/** Prose has about four. Above this, a prompt fits without the tokenizer being loaded to say so. */
const MIN_BYTES_PER_TOKEN = 2;

/** The assembly, or an empty one if it is refused. That is reported as a finding. */
export function unlessRefused(context: LaunchContext, assembly: Assembly): Assembly {
  const { host, model = CHECKED_MODEL, maxPromptTokens, findings } = context;
  const limit = maxPromptTokens ?? (model === CHECKED_MODEL ? CHECKED_MODEL_LIMIT : Infinity);
  const fixed = assembly.sections.filter(({ zone }) => zone === 'stable');
  const builtin = sum(fixed.map((each) => (each.kind === 'builtin' && each.estimatedTokens) || 0));
  const room = Math.max(0, USABLE_SHARE * limit - builtin - (assembly.estimatedToolTokens ?? 0));
  const texts = fixed.flatMap((each) => (each.kind === 'builtin' ? [] : wrappedText(each)));
  if (sum(texts.map((text) => Buffer.byteLength(text))) <= MIN_BYTES_PER_TOKEN * room)
    return assembly;
  const tokens = sum(texts.map((text) => host.tokenizer('o200k_base')(text)));
  const [largest] = sentInstructions(assembly).toSorted(
    (a, b) => b.source.text.length - a.source.text.length,
  );
  if (tokens <= room || !largest) return assembly;

  const isKnown = maxPromptTokens !== undefined || context.model !== undefined;
  const whose = maxPromptTokens ? 'COPILOT_PROVIDER_MAX_PROMPT_TOKENS' : model;
  findings.push({
    code: 'dropped',
    severity: isKnown ? 'error' : 'warning',
    path: largest.path,
    span: firstLine(largest),
    message: `${NAME} sends nothing and stops with an error: your files come to about ${countOf(tokens, 'tokens')}, and ${whose}${isKnown ? '' : ', the assumed model,'} leaves room for about ${formatNumber(room)}. Shorten ${largest.title}, the largest, or use a model with a larger context.`,
  });
  const exclusion = byDesign(`the prompt is too large for the model, so ${NAME} sends nothing`);
  const files = assembly.files.map((file) =>
    file.exclusion ? file : { scope: file.scope, ...notLoaded(file, exclusion) },
  );
  return { ...assembly, sections: [], files, pools: [], estimatedToolTokens: undefined };
}
