import { encodingFault } from '../../base/files/encoding';
import { displayPath } from '../../base/files/paths';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { disabledFix, insertion, type Fix } from '../../model/fix';
import { isSkill } from '../rules/skills';
import { simulate, whyNewlyCut } from './proof';
import { whyStillUnloaded } from './rewrite-skill';

/** Not yet proved. Its first change makes the new file. */
export function movingOf({ host, workspace }: ResolvedPrompt, file: InputFile): Fix | undefined {
  const { path: from, source } = file;
  const path = file.exclusion?.properPath;
  if (path === undefined || !source || encodingFault(source)) return undefined;
  const top = isSkill(host, file) ? host.path.join(path, '..', '..') : workspace.folder;
  const title = `Move to ${displayPath(host, top, path)}`;
  const refuse = (reason: string): Fix => disabledFix(title, reason);
  if (host.files.stat(path)) {
    return refuse(`There is a ${displayPath(host, workspace.folder, path)} already.`);
  }
  if (host.files.stat(from)?.isLink) return refuse('It is a link, which has to be made anew.');
  const hasOwnFolder = isSkill(host, file) && host.path.basename(from) === host.path.basename(path);
  if (hasOwnFolder && host.files.list(host.path.dirname(from)).length > 1) {
    return refuse('The files beside it belong to it. Move the whole folder.');
  }
  const changes = [
    { path, like: from, edits: [insertion(0, source.text)] },
    { path: from, source, edits: [], isDeleted: true },
  ];
  return { title, changes, grade: 'unsafe' };
}

/** Puts a skill, or another file, in the folder where the harness looks for it. */
export function moveSkill(prompt: ResolvedPrompt, file: InputFile): Fix[] {
  const fix = movingOf(prompt, file);
  const path = fix?.changes[0]?.path;
  if (!fix || path === undefined) return fix ? [fix] : [];
  const simulation = simulate(prompt, fix.changes);
  const fault = whyStillUnloaded(simulation, path) ?? whyNewlyCut(simulation);
  return [fault ? disabledFix(fix.title, fault) : fix];
}
