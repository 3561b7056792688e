// What a workspace loses, and what is migrated, on the way from 2026.7 to 2026.8.
import { readIfPossible } from '../../base/files/read-text';
import type { Finding } from '../../model/finding';
import { insertion, type TextEdit } from '../../model/fix';
import type { Migration, ResolvedPrompt } from '../../contract/harness';
import type { Host } from '../../base/files/host';
import type { SourceText } from '../../base/text/source';
import { isBlank, linesOf } from '../../base/text/lines';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { FILE_START } from '../../base/text/spans';
import { formatNumber, listOf } from '../../base/text/wording';
import type { BootstrapFile } from './bootstrap-files';
import { LAST_WITH_TOOLS_FILE, NEWEST_RELEASE, rulesFor } from './releases';

/** For a workspace only guessed to be on 2026.7: what it loses if it is really on a later release. */
export function upgradeNotice(host: Host, files: readonly BootstrapFile[]): Finding[] {
  const { loadOrder, userFileLimit = Infinity } = rulesFor(NEWEST_RELEASE);
  const present = files.filter(({ source }) => source);
  const retired = present.filter(({ name }) => !loadOrder.includes(name));
  const linked = present.filter(
    (file) => host.files.stat(file.path)?.isLink && !retired.includes(file),
  );
  const long = present.filter(
    ({ name, source }) =>
      name === 'USER.md' && (source?.text.trimEnd().length ?? 0) > userFileLimit,
  );
  const [first] = [...retired, ...linked, ...long];
  if (!first) return [];

  const titles = (some: readonly BootstrapFile[]): string =>
    listOf(
      some.map(({ title }) => title),
      4,
    );
  const losses = [
    retired.length > 0 && `${titles(retired)} would not be read`,
    linked.length > 0 && `${titles(linked)} would be refused as links`,
    long.length > 0 && `${titles(long)} would be cut to ${formatNumber(userFileLimit)} characters`,
  ].filter((loss) => loss !== false);
  return [
    {
      code: 'not-loaded',
      severity: 'information',
      path: first.path,
      span: first.source ? linesOf(first.source).content(0) : FILE_START,
      message: `OpenClaw 2026.7 is a guess. From 2026.8, ${losses.join('; ')}. Pin your release to be sure.`,
      match: 'release is a guess',
      releasesToPin: [LAST_WITH_TOOLS_FILE, NEWEST_RELEASE],
    },
  ];
}

const MERGED_HEADING = '### Local notes (migrated from TOOLS.md)';

/** At the end of the "Tools" section, which is added to the end of the file if there is none. */
function mergeInto(agents: SourceText, notes: string): TextEdit {
  const { text } = agents;
  const section = outlineOf(agents).headings.find(
    ({ level, title }) => level === 2 && title === 'Tools',
  );
  const end = text.slice(0, section?.end).trimEnd().length;
  const heading = section ? MERGED_HEADING : `## Tools\n\n${MERGED_HEADING}`;
  return insertion(end, `${end > 0 ? '\n\n' : ''}${heading}\n\n${notes.trim()}`);
}

/** What `openclaw doctor --fix` does with TOOLS.md in a release that no longer reads it. */
export function toolsMigration({
  host,
  workspace,
  discovery,
}: ResolvedPrompt): Migration | undefined {
  if (rulesFor(discovery.release.version).loadOrder.includes('TOOLS.md')) return undefined;
  const retired = host.path.join(workspace.folder, 'TOOLS.md');
  const tools = readIfPossible(host, retired);
  if (!tools || isBlank(tools.text)) return undefined;
  const path = host.path.join(workspace.folder, 'AGENTS.md');
  const source = readIfPossible(host, path);
  const edit = mergeInto(source ?? { text: '', isUtf8: true }, tools.text);
  return {
    step: '"openclaw doctor --fix" merges TOOLS.md into it',
    change: { path, source, edits: [edit] },
    retired,
  };
}
