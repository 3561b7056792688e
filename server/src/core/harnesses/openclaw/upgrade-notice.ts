import type { Finding } from '../../finding';
import type { Host } from '../../host';
import { linesOf } from '../../text/lines';
import { FILE_START } from '../../text/spans';
import { formatNumber, listOf } from '../../text/wording';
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
