// Findings about files that are read, and still do not reach the model as their author meant.
import { isRead } from '../../analysis/fixes/proof';
import { firstLine } from '../../analysis/rules/describe';
import { redact } from '../../base/syntax/secrets';
import { linesOf } from '../../base/text/lines';
import { textAt } from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Finding } from '../../model/finding';
import { fileAt } from '../../model/queries';
import { linksIn, linkTarget } from '../../toolkit/markdown-links';
import { unfollowedImports } from '../../toolkit/unfollowed-imports';
import { INCLUDE_KEY } from './agents';
import type { Inputs } from './assemble';
import { headerOf } from './front-matter';
import type { LaunchContext } from './launch';
import { takesImports, type LoadedFile } from './load';
import { AGENTS_FILE, isBorrowed, NAME } from './locations';
import { ruleFindings } from './rule-findings';

export const LINK = 'link';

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

/** One finding for all of the project's agents that do not say whether they want the files. */
function bareSubagents({ assembly }: ResolvedPrompt, { agents, instructions }: Inputs): Finding[] {
  if (!instructions.mains.some(({ scope }) => scope === 'project')) return [];
  const describe = (titles: string): string =>
    `${NAME} gives none of the instruction files to ${titles} when it starts one as a subagent. To send them, add ${INCLUDE_KEY}: true.`;
  return agents.all.flatMap(({ path, source, scope, name, isOffered }): Finding | [] => {
    const file = fileAt(assembly, path);
    const isSettled = headerOf(source).fields.has(INCLUDE_KEY) || isBorrowed(path);
    if (!file || !isOffered || isSettled || scope !== 'project') return [];
    const item = { path, span: firstLine(file), title: `the agent ${redact(name)}` };
    const cause = { key: INCLUDE_KEY, item, describe };
    const message = describe(item.title);
    return {
      code: 'not-loaded',
      severity: 'information',
      path,
      span: item.span,
      message,
      match: INCLUDE_KEY,
      cause,
    };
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
    ...unfollowed.map((each): Finding =>
      isBorrowed(each.path) ? { ...each, severity: 'information' } : each,
    ),
    ...mains.filter(takesImports).flatMap((file) => linksAsImports(prompt, file)),
    ...bareSubagents(prompt, inputs),
    ...onlyNamed(context, prompt),
  ];
}
