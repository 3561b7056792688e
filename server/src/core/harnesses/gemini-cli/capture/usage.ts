// What the provider counted, from the chat logs. They lack the system instruction, so are no capture.
import { firstRecords } from '../../../analysis/captures/json-lines';
import { fieldOf, stringAt } from '../../../analysis/captures/requests';
import type { Host, OpenFile } from '../../../base/files/host';
import { memoize } from '../../../base/memoize';
import { sha256 } from '../../../base/text/sha256';
import type { Usage } from '../../../model/capture';
import type { LaunchContext } from '../launch';
import { projectFolderOf } from '../private-memory';

const MAX_LOGS = 20;
/** The name holds the minute at which the conversation began. */
const LOG_NAME = /^session-.*\.jsonl$/;

const readLog = memoize((file: OpenFile): { projectHash?: string; usage: Usage } | undefined => {
  let projectHash: string | undefined;
  for (const record of firstRecords(file)) {
    if (stringAt(record, 'kind') === 'subagent') break;
    projectHash ??= stringAt(record, 'projectHash');
    const [input, cached] = ['input', 'cached'].map((key) => fieldOf(record, 'tokens', key));
    if (stringAt(record, 'type') !== 'gemini' || typeof input !== 'number') continue;
    // A later answer counts the conversation too.
    if (input <= 0) break;
    return {
      projectHash,
      usage: { promptTokens: input, cachedTokens: typeof cached === 'number' ? cached : 0 },
    };
  }
  return undefined;
});

export function findUsage(context: LaunchContext, { files, path }: Host): Usage | undefined {
  const folder = path.join(projectFolderOf(context), 'chats');
  const newestFirst = files
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && LOG_NAME.test(name))
    .map(({ name }) => name)
    .sort()
    .slice(-MAX_LOGS)
    .reverse()
    .map((name) => path.join(folder, name))
    .sort((a, b) => (files.stat(b)?.modified ?? 0) - (files.stat(a)?.modified ?? 0));
  const hashes = [context.cwd, files.stat(context.cwd)?.realPath].map(
    (each) => each && sha256(each, 64),
  );
  for (const each of newestFirst) {
    const file = files.open(each);
    const log = 'error' in file ? undefined : readLog(file);
    if (log?.projectHash && hashes.includes(log.projectHash)) return log.usage;
  }
  return undefined;
}
