import { encodingFault } from '../../files/encoding';
import { mayFollow, relativePath, resolveUserPath } from '../../files/paths';
import type { Finding } from '../../finding';
import { disabledFix, type Fix } from '../../fixes/fix';
import { setOptions } from '../../fixes/project-edits';
import { tryOut } from '../../fixes/proof';
import { rewriteReference } from '../../fixes/rewrite-reference';
import type { Subject } from '../../inspect';
import { PROJECT_FILE_NAME } from '../../project-file';
import { fileAt } from '../../sent';
import { nodeAt } from '../../text/json';
import { textAt } from '../../text/spans';
import { PRESET } from './options';

const APPEND = `Append to the preset instead (in ${PROJECT_FILE_NAME})`;

function importCures(subject: Subject, finding: Finding): Fix[] {
  const { host, assembly } = subject;
  const { path, span } = finding;
  const source = fileAt(assembly, path)?.source;
  if (!source || encodingFault(source)) return [];
  const rewrite = (title: string, text: string): Fix =>
    rewriteReference(subject, finding, title, { path, source, edits: [{ span, text }] });
  const reference = textAt(source.text, span);
  const asText = rewrite('Put it in backticks, so that it is sent as text', `\`${reference}\``);

  const folder = host.path.dirname(path);
  const meant = resolveUserPath(host, folder, reference.slice(1));
  if (!reference.startsWith('@~/') || !mayFollow(host, path, meant) || !host.files.stat(meant))
    return [asText];
  const relative = relativePath(host, folder, meant);
  // A reference ends at white space, so there is no way to write such a path.
  if (/\s/.test(relative)) return [asText];
  const written = relative.startsWith('../') ? relative : `./${relative}`;
  return [rewrite(`Import it as @${written}`, `@${written}`), asText];
}

/** Only for a string in the project file: the preset takes no file, and we cannot edit a flag. */
function appendInstead(subject: Subject): Fix[] {
  const append = nodeAt(subject.project.root, 'options', 'systemPrompt')?.value;
  const change =
    typeof append === 'string' && setOptions(subject, { systemPrompt: { ...PRESET, append } });
  if (!change) return [];
  const hasPreset = tryOut(subject, [change]).outcomes.every(({ after }) =>
    after.sections.some(({ kind }) => kind === 'builtin'),
  );
  return hasPreset
    ? [{ title: APPEND, changes: [change] }]
    : [disabledFix(APPEND, 'An option that is set elsewhere would still replace the preset.')];
}

export function cures(subject: Subject, finding: Finding): Fix[] {
  if (finding.code === 'broken-import') return importCures(subject, finding);
  return finding.code === 'preset-replaced' ? appendInstead(subject) : [];
}
