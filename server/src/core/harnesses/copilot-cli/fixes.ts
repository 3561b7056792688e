import { assemblyAfter, simulate, whyNewlyCut } from '../../analysis/fixes/proof';
import { encodingFault } from '../../base/files/encoding';
import { findFences } from '../../base/syntax/front-matter';
import { lineEndOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { textAt, trimSpan } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { disabledFix, insertion, type Fix, type TextEdit } from '../../model/fix';
import { fileAt } from '../../model/queries';
import { importFixes } from '../../toolkit/import-fixes';
import { INCLUDE_KEY } from './agents';
import { LINK } from './check';
import { headerOf, mistypedIn } from './front-matter';
import { IMPORT_SYNTAX } from './imports';
import type { LaunchContext } from './launch';
import { takesImports, type Instructions } from './load';
import { ruleFixes } from './rule-findings';

/** It works if the file then has no fault, and nothing else is cut for it. */
function editHeader(
  prompt: ResolvedPrompt,
  { path, source }: InputFile,
  title: string,
  edit: TextEdit,
): Fix {
  const simulation = simulate(prompt, [{ path, source, edits: [edit] }]);
  const { exclusion } = fileAt(assemblyAfter(simulation), path) ?? {};
  const fault = exclusion?.isFault
    ? `It would not be loaded: ${exclusion.reason}.`
    : whyNewlyCut(simulation);
  return fault ? disabledFix(title, fault) : { title, changes: simulation.changes };
}

function includeInstructions(prompt: ResolvedPrompt, file: InputFile, { text }: SourceText): Fix[] {
  const line = `${INCLUDE_KEY}: true`;
  const end = findFences(text)?.yaml.end;
  return end
    ? [editHeader(prompt, file, `Add ${line}`, insertion(end, line + lineEndOf(text)))]
    : [];
}

/** Quotes a value that must be text, or unquotes one that must be true or false. */
function retype(prompt: ResolvedPrompt, file: InputFile, source: SourceText): Fix[] {
  const mistyped = file.role === 'listed' && mistypedIn(headerOf(source));
  if (!mistyped) return [];
  const { key, type, field } = mistyped;
  const span = trimSpan(source.text, field.span);
  const written = textAt(source.text, span);
  if (!/^.+$/.test(written) || written.startsWith('- ')) return [];
  const [title, text] =
    type === 'string'
      ? [`Put the ${key} in quotes`, JSON.stringify(written)]
      : [`Write ${key} without quotes`, written.replace(/["']/g, '')];
  return [editHeader(prompt, file, title, { span, text })];
}

export function quickFixes(
  context: LaunchContext,
  { all }: Instructions,
  prompt: ResolvedPrompt,
  finding: Finding,
): Fix[] {
  const { code, path, match } = finding;
  const loaded = all.find((each) => each.path === path);
  if (loaded?.owner !== undefined) return ruleFixes(context, loaded, prompt, finding);
  if (code === 'broken-import') {
    const isImport = match !== LINK && (!loaded || takesImports(loaded));
    return isImport ? importFixes(prompt, finding, IMPORT_SYNTAX) : [];
  }
  const file = fileAt(prompt.assembly, path);
  if (code !== 'not-loaded' || !file?.source || encodingFault(file.source)) return [];
  return (match === INCLUDE_KEY ? includeInstructions : retype)(prompt, file, file.source);
}
