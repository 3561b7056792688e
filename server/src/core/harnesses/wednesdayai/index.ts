import type { Harness } from '../../harness';
import { SESSION_KINDS } from '../../model';
import { intendedName } from '../openclaw/releases';
import { discover } from './discover';
import { baseHost, DOCUMENTED_RELEASE, NAME } from './fork-base';
import { OPTIONS } from './options';
import { findWorkspaces } from './workspaces';

export const wednesdayai: Harness = {
  id: 'wednesdayai',
  name: NAME,
  releases: [DOCUMENTED_RELEASE],
  reservation: 'modelled from documentation',
  versionPattern: /^v?\d{1,3}\.\d+(\.\d+)?([-+][\w.+-]+)?$/,
  sessions: SESSION_KINDS,
  options: OPTIONS,
  isInstructionFile: (name) => intendedName(name) !== undefined,
  findWorkspaces: (host, launch) => findWorkspaces(baseHost(host), launch),
  discover: (host, workspace, launch) => discover(baseHost(host), workspace, launch),
};
