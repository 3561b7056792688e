import * as v from 'valibot';
import type { Launch } from '../../contract/launch';
import { option, valuesOf, type ValuesOf } from '../../toolkit/options';
import { MODELS_WITH_BUILT_IN_CORE } from './stock/built-ins';
import { STOCK_TOOLS } from './stock/names';

const VARIABLES = 'an object whose values are strings';

export const OPTIONS = {
  provider: option.text('The provider, which picks a folder of prompt files.', [
    'anthropic',
    'gemini',
    'openai',
  ]),
  model: option.text('The model, which picks a folder of prompt files.', MODELS_WITH_BUILT_IN_CORE),
  profile: option.text('A saved profile that gives the provider, model and ephemeral settings.'),
  cwd: option.path('folder', 'The folder that LLxprt Code starts in.'),
  env: option.json(
    'Environment variables to set, such as SANDBOX.',
    v.record(v.string(), v.string(VARIABLES), VARIABLES),
  ),
  ephemeral: {
    ...option.json(
      'Settings as /set takes them, such as enable-tool-prompts.',
      v.record(v.string(), v.unknown(), 'an object of settings'),
    ),
    suggestions: [{ 'enable-tool-prompts': true }, { 'include-folder-structure': true }],
  },
  interactive: option.flag('Whether someone is at the terminal.'),
  trusted: option.flag('Whether LLxprt Code trusts the folder.'),
  tools: option.list('The ids of the enabled tools, in order.', [[...STOCK_TOOLS]]),
  subagents: option.list('The names of the subagents that exist.'),
  mcpInstructions: option.text('The instructions that MCP servers give.'),
  includeDirectories: option.list('More folders of the workspace.'),
  promptsDir: option.path('folder', 'The prompts folder; older releases use ~/.llxprt/prompts.'),
};

export type Options = ValuesOf<typeof OPTIONS>;

export const optionsOf = (launch: Launch): Options => valuesOf(OPTIONS, launch);
