import type { Host } from '../../base/files/host';
import { sha256 } from '../../base/text/sha256';
import { lengthOf } from '../../base/text/spans';
import type { Traced } from '../../base/text/traced';
import type { BuiltinSection } from '../../model/assembly';
import { invalidConfig } from '../../model/finding';
import { builtinSection } from '../../toolkit/sections';
import { tagged } from './builtins';
import { faulty, joinAssembled, openFile, skipped, type AssembledPart } from './files';
import {
  filePart,
  inlinePart,
  inlineText,
  namedFile,
  type InlineText,
  type LaunchText,
  type OptionContext,
} from './launch-text';
import { soulPathOf } from './locations';
import { DEFAULT_POLICY, DEFAULT_TEMPLATE, PLANNING_TEMPLATE } from './options';
import { readSpan, rewrite, stripSpan } from './python-text';
import type { Settings } from './settings';

export interface StaticBlock extends AssembledPart {
  /** The options' own texts that are in it. */
  readonly inlineTexts: readonly InlineText[];
}

const STABLE = { zone: 'stable' } as const;

/** The tokens of the closing advice, for the models that get any. */
const ADVICE = new Map([
  ['Claude', 72],
  ['Gemini', 51],
  ['GPT-5', 250],
  ['GPT-5 Codex', 56],
]);

const block = (...parts: readonly (AssembledPart & Partial<StaticBlock>)[]): StaticBlock => ({
  ...joinAssembled(parts),
  inlineTexts: parts.flatMap(({ inlineTexts = [] }) => inlineTexts),
});

const builtins = (...sections: readonly (BuiltinSection | false)[]): AssembledPart => ({
  sections: sections.filter((section) => section !== false),
  files: [],
});

function inline(text: InlineText, tag?: string): StaticBlock {
  const tags = tag === undefined ? {} : { opening: `<${tag}>\n`, closing: `\n</${tag}>` };
  return { ...inlinePart(text, { ...STABLE, ...tags }), inlineTexts: [text] };
}

const inShellOf = ({ platform }: Host, text: Traced): Traced =>
  platform === 'win32'
    ? rewrite(text, /\b(?:bash|terminal)\b/gi, (word) =>
        /bash/i.test(word) ? 'powershell' : 'execute_powershell',
      )
    : text;

function unusedSoul(context: OptionContext, reason: string): AssembledPart {
  const file = openFile(context, soulPathOf(context.host));
  return { sections: [], files: file ? [skipped(file, reason)] : [] };
}

function soul(context: OptionContext, content: string | undefined): AssembledPart {
  const stock = builtins(tagged('SOUL', 28));
  if (content !== undefined) {
    const text = inlineText(context.launch, content, 'system_prompt_kwargs', 'soul_content');
    const unused = unusedSoul(context, 'soul_content in system_prompt_kwargs takes its place');
    return block(content ? inline(text, 'SOUL') : stock, unused);
  }
  const file = openFile(context, soulPathOf(context.host));
  if (!file) return stock;
  if (file.error !== undefined) return { ...stock, files: [faulty(file, file.error)] };
  const span = stripSpan(file.source.text);
  if (lengthOf(span) === 0) return { ...stock, files: [skipped(file, 'it is blank')] };
  const frame = { ...STABLE, opening: '<SOUL>\n', closing: '\n</SOUL>' };
  return filePart(file, readSpan(file.source, span), frame, 'for every project');
}

function security(context: OptionContext, written = DEFAULT_POLICY): AssembledPart {
  if (written === '') return builtins();
  const tags = { opening: '<SECURITY>\n\n', closing: '\n\n</SECURITY>' };
  const file =
    written === DEFAULT_POLICY
      ? undefined
      : namedFile(context, 'security_policy_filename', written);
  if (!file) return builtins({ ...tagged('SECURITY', 523), ...tags });
  const body = inShellOf(context.host, readSpan(file.source));
  return filePart(file, body, { ...STABLE, ...tags }, 'security policy');
}

function preset(context: OptionContext, { options, loads, model }: Settings): StaticBlock {
  const kwargs = options.system_prompt_kwargs ?? {};
  const shell = context.host.platform === 'win32' ? 'PowerShell' : undefined;
  const risk = (tokens: number, mode: string): BuiltinSection =>
    tagged('SECURITY_RISK_ASSESSMENT', tokens, shell ? `${mode} with ${shell}` : mode);
  const audience = model?.variant ?? model?.family ?? '';
  const advice = ADVICE.get(audience);
  return block(
    soul(context, kwargs.soul_content),
    builtins(
      tagged('ROLE', 71),
      loads.memory ? tagged('MEMORY', 306, 'persistent') : tagged('MEMORY', 114),
      tagged('EFFICIENCY', 78, shell),
      tagged('FILE_SYSTEM_GUIDELINES', 223),
      tagged('CODE_QUALITY', 215),
      tagged('VERSION_CONTROL', 272),
      tagged('PULL_REQUESTS', 140),
      tagged('PROBLEM_SOLVING_WORKFLOW', 295),
      tagged('SELF_DOCUMENTATION', 254),
    ),
    security(context, options.security_policy_filename),
    builtins(
      kwargs.llm_security_analyzer !== false &&
        (kwargs.cli_mode === false ? risk(369, 'sandbox') : risk(381, 'command line')),
      kwargs.enable_browser === true && tagged('BROWSER_TOOLS', 159),
      tagged('EXTERNAL_SERVICES', 207),
      tagged('ENVIRONMENT_SETUP', 159),
      tagged('TROUBLESHOOTING', 141),
      tagged('PROCESS_MANAGEMENT', 113),
      advice !== undefined && tagged('IMPORTANT', advice, audience),
    ),
  );
}

/** The stock structure comes with the plan agent, and not with its template alone. */
function planning({ launch }: OptionContext, { options }: Settings): StaticBlock {
  const structure = options.system_prompt_kwargs?.plan_structure;
  const text = inlineText(launch, structure ?? '', 'system_prompt_kwargs', 'plan_structure');
  return block(
    builtins(builtinSection('stable', 'Planning', 1073)),
    structure === undefined && options.agent_type === 'plan'
      ? builtins(tagged('PLAN_STRUCTURE', 219))
      : inline(text, 'PLAN_STRUCTURE'),
  );
}

/** A template is a program, and nothing from a workspace is run. */
function customTemplate(context: OptionContext, written: string): AssembledPart {
  const file = namedFile(context, 'system_prompt_filename', written);
  const unknown = builtinSection('stable', 'Custom template (not rendered)');
  if (!file) return builtins(unknown);
  const { source } = file;
  if (!/\{[{%#]/.test(source.text)) {
    const body = inShellOf(context.host, readSpan(source, stripSpan(source.text)));
    return filePart(file, body, STABLE, 'template');
  }
  const reason = 'it is a Jinja template, which OpenHands sends but which is not rendered here';
  const variant = `source ${sha256(source.text, 8)}`;
  return { ...builtins({ ...unknown, variant }), files: [skipped(file, reason)] };
}

const overridden = (override: LaunchText): AssembledPart =>
  override.kind === 'inline'
    ? inline(override)
    : filePart(override, readSpan(override.source), STABLE, 'system_prompt');

export function staticBlock(context: OptionContext, settings: Settings): StaticBlock {
  const { agent, override } = settings;
  const template = settings.options.system_prompt_filename ?? DEFAULT_TEMPLATE;
  const instead = (part: AssembledPart, reason: string): StaticBlock =>
    block(part, unusedSoul(context, reason));

  if (agent === 'acp') {
    const reason = 'an ACP agent has a system prompt of its own';
    const files = override?.kind === 'file' ? [faulty(override, reason)] : [];
    return instead(
      { sections: [builtinSection('stable', "The ACP agent's prompt")], files },
      reason,
    );
  }
  if (override) {
    if (template !== DEFAULT_TEMPLATE) {
      const message =
        'OpenHands refuses to start with both system_prompt and system_prompt_filename. The prompt shown uses system_prompt.';
      const place = context.launch.locateOption('system_prompt_filename');
      context.findings.push(invalidConfig(place, message));
    }
    return instead(overridden(override), 'system_prompt replaces the whole static block');
  }
  if (template !== DEFAULT_TEMPLATE && template !== PLANNING_TEMPLATE) {
    return instead(customTemplate(context, template), 'a custom template makes the static block');
  }
  return agent === 'plan'
    ? instead(planning(context, settings), "the plan agent's prompt has no place for it")
    : preset(context, settings);
}
