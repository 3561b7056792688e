import { posix } from 'node:path';
import {
  fixesAt,
  fixAll,
  FolderModel,
  FolderTree,
  refactoringsAt,
  UserConfigError,
  treeOf,
  withRealPrompt,
} from '../../server/src/core';
import { detectHarnesses } from '../../server/src/core/engine/detect';
import { memoryHost } from './memory-host.mjs';

export const ROOT = '/home/ada/agent';
export const BOUNDARY = '<!-- OPENCLAW_CACHE_BOUNDARY -->';
export const STAMP = 'Last updated: 2026-03-04 09:15';

export const pathOf = (name) => posix.resolve(ROOT, name);
export const nameOf = (path) => posix.relative(ROOT, path);

export function hostWith(files, options) {
  const entries = Object.entries(files).map(([name, content]) => [pathOf(name), content]);
  return memoryHost(Object.fromEntries(entries), options);
}

export const modelOf = (host, root, userConfig = {}, editor) =>
  new FolderModel({ root, userConfig, editor }, { host: () => host });

/** The prompt of each workspace that is shown. Like the command line, it refuses a bad choice. */
export function inspectEach(host, root, userConfig) {
  const model = modelOf(host, root, userConfig);
  const [rejection] = model.rejections;
  if (rejection) throw new UserConfigError(rejection.keys, rejection.message);
  return model.topReaders.shown.map((reader) => model.inspect(reader));
}

export const inspectAt = (host, root, userConfig) => inspectEach(host, root, userConfig)[0];

/** How sure the signs of that harness are, whether or not it is then checked. */
export function confidenceIn(id, files, root = ROOT) {
  const host = hostWith(files);
  const detected = detectHarnesses(host, { root, userConfig: {} }, new FolderTree(host, root));
  return detected.find(({ harness }) => harness.id === id)?.workspaces[0].confidence;
}

/** Inspects the first workspace among `files`, whose names start from `ROOT`. */
export function inspectFiles(files, userConfig = {}, { root = ROOT, ...options } = {}) {
  return inspectAt(hostWith(files, options), root, userConfig);
}

/** Choices that pin a release and set keys of `agents.defaults`. */
export const release = (version, defaults = {}) => ({
  harness: `openclaw@${version}`,
  options: { config: { agents: { defaults } } },
});

/** Each finding as "file code severity". */
export const summarise = ({ findings }) =>
  findings.map(({ path, code, severity }) => `${nameOf(path)} ${code} ${severity}`);

export const numbered = (count, line = (n) => `Line ${n} of the file.\n`) =>
  Array.from({ length: count }, (_, index) => line(index + 1)).join('');

export function fixesFor(inspection, code) {
  const { path, span } = inspection.findings.find((finding) => finding.code === code);
  return fixesAt(inspection, { path, span: { start: span.start, end: span.start } });
}

export function movesOf(files, name, selected, userConfig) {
  const start = files[name].indexOf(selected);
  const span = { start, end: start + selected.length };
  return refactoringsAt(inspectFiles(files, userConfig), { path: pathOf(name), span });
}

export const titled = (fixes, beginning) => fixes.find(({ title }) => title.startsWith(beginning));

/** The files after the fix, by plain splicing that shares no code with the product. */
export function applyFix(files, { changes }) {
  const changed = changes.map(({ path, edits, renamedFrom }) => [
    nameOf(path),
    edits.reduceRight(
      (text, { span, text: inserted }) =>
        text.slice(0, span.start) + inserted + text.slice(span.end),
      String(files[nameOf(renamedFrom ?? path)] ?? ''),
    ),
  ]);
  const after = { ...files, ...Object.fromEntries(changed) };
  for (const { path, renamedFrom, isDeleted } of changes) {
    if (renamedFrom || isDeleted) delete after[nameOf(renamedFrom ?? path)];
  }
  return after;
}

/** What `check --fix --unsafe-fixes` makes of the files, and what it did and skipped. */
export function fixFiles(files, userConfig, { allowsUnsafe = true, ...options } = {}) {
  let after = files;
  const save = (fix) => void (after = applyFix(after, fix));
  const reopen = () => modelOf(hostWith(after, options), ROOT, userConfig);
  const attempts = [...fixAll(reopen(), { allowsUnsafe, save, reopen })];
  return {
    after,
    fixed: attempts.filter(({ whySkipped }) => !whySkipped).map(({ fix }) => fix.title),
    skipped: attempts.flatMap(({ whySkipped }) => whySkipped ?? []),
  };
}

/** The sidebar's rows, as the editor asks for them. */
export const treeFor = (inspection, ...rest) =>
  treeOf(withRealPrompt(inspection, inspection.host), ...rest);
