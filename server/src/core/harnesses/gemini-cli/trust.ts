// Whether the working folder is trusted, which decides if the project's files and settings load.
import type { Host } from '../../base/files/host';
import { isWithin, realPathOf } from '../../base/files/paths';
import { stringOf } from '../../base/syntax/json';
import { listOf } from '../../base/text/wording';
import { readObject } from '../../config/config-file';
import { invalidConfig } from '../../model/finding';
import { commonFault } from '../../model/input-file';
import type { DiscoveryContext } from '../../toolkit/context';
import type { Environment } from '../../toolkit/environment';
import { NAME, TRUST_FILE_VARIABLE } from './locations';

const TRUST_VARIABLE = 'GEMINI_CLI_TRUST_WORKSPACE';
const LEVELS = ['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST'];

export const UNTRUSTED = { ...commonFault(`${NAME} does not trust the folder`), awaitsTrust: true };

export interface Trust {
  readonly isTrusted: boolean;
  /** The variable or file that decided it. */
  readonly decidedBy?: string;
}

function reaches(host: Host, rule: string, level: string, cwd: string): boolean {
  const folder = host.path.resolve(cwd, level === 'TRUST_PARENT' ? host.path.dirname(rule) : rule);
  return isWithin(host, realPathOf(host, folder), realPathOf(host, cwd));
}

/** A folder that no rule reaches counts as trusted: the user is asked, or nothing is sent at all. */
export function trustOf(
  { host, cwd, findings, shown }: DiscoveryContext,
  env: Environment,
  userFolder: string,
  isChecked: () => boolean,
): Trust {
  const forced = env(TRUST_VARIABLE)?.value;
  if (forced === 'true' || forced === 'false') {
    return { isTrusted: forced === 'true', decidedBy: TRUST_VARIABLE };
  }
  const usual = host.path.join(userFolder, 'trustedFolders.json');
  const path = host.path.resolve(cwd, env(TRUST_FILE_VARIABLE)?.value || usual);
  if (!host.files.stat(path) || !isChecked()) return { isTrusted: true };

  let deciding: { rule: string; level: string } | undefined;
  for (const [rule, node] of readObject(host, path, findings)?.members ?? []) {
    const level = stringOf(node) ?? '';
    if (!LEVELS.includes(level)) {
      const message = `${NAME} does not start until this is one of ${listOf(LEVELS)}.`;
      findings.push(invalidConfig(node, message));
    } else if (rule.length > (deciding?.rule.length ?? -1) && reaches(host, rule, level, cwd)) {
      // The longest as written wins, even where it stands for its parent.
      deciding = { rule, level };
    }
  }
  return { isTrusted: deciding?.level !== 'DO_NOT_TRUST', decidedBy: deciding && shown(path) };
}
