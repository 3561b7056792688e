// Findings about files that are read, and still do not reach the model as their author meant, and their fixes.
import { isRead } from '../../analysis/fixes/proof';
import { firstLine } from '../../analysis/rules/describe';
import { redact } from '../../base/syntax/secrets';
import { linesOf } from '../../base/text/lines';
import { textAt } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import type { Fix } from '../../model/fix';
import { fileAt } from '../../model/queries';
import { importFixes } from '../../toolkit/import-fixes';
import { linksIn, linkTarget } from '../../toolkit/markdown-links';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import type { Inputs } from './assemble';
import { IMPORT_SYNTAX } from './imports';
import type { LaunchContext } from './launch';
import { takesImports, type Instructions, type LoadedFile } from './load';
import { AGENTS_FILE, excusedIfBorrowed, NAME } from './locations';
import { ruleFindings, ruleFixes } from './rule-findings';
import { bareSubagents, headerFixes } from './skill-findings';

const LINK = 'link';

/** A link on a line of its own stands where an import would. One in a sentence or a list only points. */
function linksAsImports(
  { host, assembly }: ResolvedPrompt,
  { path, source }: LoadedFile,
): Finding[] {
  return linksIn(source).flatMap(({ span, written }): Finding | [] => {
    const line = textAt(source.text, linesOf(source).around(span));
    const isAlone = line.trim() === textAt(source.text, span) && /^\S+\.md$/i.test(written);
    const target = isAlone && linkTarget(host, path, written);
    if (!target || isRead(fileAt(assembly, target))) return [];
    const message = `${NAME} sends only this link, and not the file. To send its text, write @${redact(written)}.`;
    return { code: 'broken-import', severity: 'information', path, span, message, match: LINK };
  });
}

function onlyNamed({ host, extraFolders }: LaunchContext, { assembly }: ResolvedPrompt): Finding[] {
  return extraFolders.flatMap((folder): Finding | [] => {
    const file = fileAt(assembly, host.path.join(folder, AGENTS_FILE));
    if (file?.role !== 'listed') return [];
    const message = `${NAME} sends only the path of ${file.title}: from a folder in COPILOT_CUSTOM_INSTRUCTIONS_DIRS, only rules are sent. Give it a name that ends in .instructions.md.`;
    return {
      code: 'not-loaded',
      severity: 'warning',
      path: file.path,
      span: firstLine(file),
      message,
    };
  });
}

export function check(context: LaunchContext, inputs: Inputs, prompt: ResolvedPrompt): Finding[] {
  const { all, mains } = inputs.instructions;
  const without = new Set(all.filter((file) => !takesImports(file)).map(({ path }) => path));
  const unfollowed = unfollowedImports(prompt, {
    includes: (path) => without.has(path),
    name: 'rules or GEMINI.md',
  });
  return [
    ...all.flatMap((file) => (file.owner === undefined ? [] : ruleFindings(context, file))),
    ...unfollowed.map(excusedIfBorrowed),
    ...mains.filter(takesImports).flatMap((file) => linksAsImports(prompt, file)),
    ...bareSubagents(prompt, inputs),
    ...onlyNamed(context, prompt),
  ];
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
  return headerFixes(prompt, finding);
}
