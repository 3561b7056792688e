// Fixes that change whether a skill is listed, and leave the skill itself alone.
import { inline, prepend, setKeys } from '../../../analysis/fixes/json-edits';
import { isReadAfter } from '../../../analysis/fixes/proof';
import { encodingFault } from '../../../base/files/encoding';
import { readText } from '../../../base/files/read-text';
import { jsonFileOf, nodeAt, parseJson } from '../../../base/syntax/json';
import { isBlank } from '../../../base/text/lines';
import type { SourceText } from '../../../base/text/source';
import type { ResolvedPrompt } from '../../../contract/harness';
import type { Finding } from '../../../model/finding';
import { disabledFix, insertion, type Fix, type TextEdit } from '../../../model/fix';
import { fileAt } from '../../../model/queries';
import { DOT_FOLDER, NAME } from '../locations';
import { SKILLS_VARIABLE } from '../system-file';
import { lastLine } from '../last-line';
import { MANUAL_ONLY } from './faults';
import { headerOf } from './front-matter';
import { NO_SLOT } from './load';

/** `undefined` when the settings are too broken to edit. */
function disablingEdits(
  path: string,
  source: SourceText | undefined,
  name: string,
): TextEdit[] | undefined {
  const values = { skills: { disabled: [name] } };
  if (!source || isBlank(source.text)) {
    return [insertion(source?.text.length ?? 0, jsonFileOf(values))];
  }
  const root = parseJson(source.text, path);
  if ('error' in root || !root.members || encodingFault(source)) return undefined;
  const [skills, list] = [nodeAt(root, 'skills'), nodeAt(root, 'skills', 'disabled')];
  if (list) return list.items && [prepend(source, list, [inline(name)])];
  return skills
    ? skills.members && setKeys(source, skills, values.skills)
    : setKeys(source, root, values);
}

/** Never the default fix: the user cannot call a disabled skill either. */
function disableSkill(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  const { host, assembly, discovery, workspace } = prompt;
  const skill = fileAt(assembly, finding.path);
  const header = skill?.source && headerOf(skill.source);
  // A skill of the user's own is no matter for the project's settings.
  if (!header || !('name' in header) || skill.scope !== 'project') return [];
  const title = `Disable the skill in ${NAME} (you cannot call it there either)`;
  const folder = discovery.chain?.workingFolder ?? workspace.folder;
  const path = host.path.join(folder, DOT_FOLDER, 'settings.json');
  const source = readText(host, path);
  const broken = [disabledFix(title, `Correct ${DOT_FOLDER}/settings.json first.`)];
  if (source && 'error' in source) return broken;
  const edits = disablingEdits(path, source, header.name.text);
  if (!edits) return broken;
  const changes = [{ path, source, edits }];
  const isListed = isReadAfter(prompt, changes, finding.path);
  return [isListed ? disabledFix(title, 'It would still be offered.') : { title, changes }];
}

function addSlot(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  const { path, source } = prompt.assembly.files.find(({ template }) => template) ?? {};
  if (!path || !source) return [];
  const slot = `\${${SKILLS_VARIABLE}}`;
  const title = `Add ${slot} to the file that replaces the core prompt`;
  if (encodingFault(source)) return [disabledFix(title, 'Save that file as UTF-8 first.')];
  const changes = [{ path, source, edits: [lastLine(source.text, slot)] }];
  const isListed = isReadAfter(prompt, changes, finding.path);
  return [
    isListed ? { title, changes } : disabledFix(title, 'This skill would still not be listed.'),
  ];
}

export function skillFixes(prompt: ResolvedPrompt, finding: Finding): Fix[] {
  if (finding.match === MANUAL_ONLY) return disableSkill(prompt, finding);
  return finding.cause?.key === NO_SLOT.cause ? addSlot(prompt, finding) : [];
}
