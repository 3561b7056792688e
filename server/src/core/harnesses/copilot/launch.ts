// The window and the request: which folders are roots, and which files are attached.
import { ancestors, gitRootOf, isFolder, isWithin, mayFollow } from '../../base/files/paths';
import { resolveUserPath } from '../../base/files/paths';
import { UserConfigError } from '../../config/user-config-error';
import type { Launch } from '../../contract/launch';
import type { Exclusion, FileScope } from '../../model/assembly';
import { commonFault } from '../../model/input-file';
import type { DiscoveryContext } from '../../toolkit/context';
import { defaultProfile, readEditorSettings } from '../../toolkit/editor-settings';
import { valuesOf, type ValuesOf } from '../../toolkit/options';
import { filesRead } from '../../toolkit/working-folder';
import { DEFAULT_LOCATIONS } from './locations';
import { OPTIONS } from './options';
import {
  readSettings,
  SETTING_KEYS,
  type LocationsKey,
  type Settings,
  type Switch,
} from './settings';

const FORCED_IN_EDIT_MODE = [
  'chat.includeApplyingInstructions',
  'chat.includeReferencedInstructions',
];

export interface LaunchContext extends DiscoveryContext {
  readonly options: ValuesOf<typeof OPTIONS>;
  readonly settings: Settings;
  readonly profile?: string;
  /** Those that are open in the window. */
  readonly folders: readonly string[];
  /** Those, and any above them that count too. */
  readonly roots: readonly string[];
  /** Above an open folder and in its repository, but not roots. */
  readonly passedOver: readonly string[];
  readonly attached: readonly string[];
  /** Why a file that hangs on that setting is not read. `undefined` while it is on. */
  readonly whyOff: (key: Switch) => Exclusion | undefined;
  readonly scopeOf: (path: string) => FileScope;
}

/** Some turn a setting off, or leave it so, on purpose. */
export const settledBy = (reason: string): Exclusion => ({
  ...commonFault(reason),
  mayBeMeant: true,
});

function openFolders({ host, folder }: DiscoveryContext, launch: Launch): readonly string[] {
  const chosen = valuesOf(OPTIONS, launch).folders?.map((each) =>
    launch.resolveOption('folders', each),
  );
  const missing = chosen?.find((each) => !isFolder(host, each));
  if (missing !== undefined) {
    const message = `The option folders names ${missing}, which is not a folder.`;
    throw new UserConfigError(['options', 'folders'], message);
  }
  if (chosen?.length) return [...new Set(chosen)];
  const open = launch.window?.folders.filter((each) => mayFollow(host, folder, each));
  return open?.includes(folder) ? open : [folder];
}

/** Innermost first. A repository at or above the home folder is not the project's. */
function parentsOf({ host }: DiscoveryContext, folder: string): string[] {
  const top = gitRootOf(host, folder);
  if (top === undefined || isWithin(host, top, host.home) || host.untrustedRoot) return [];
  return ancestors(host, folder)
    .slice(1)
    .filter((each) => isWithin(host, top, each));
}

export function resolveLaunch(context: DiscoveryContext, launch: Launch): LaunchContext {
  const { host } = context;
  const options = valuesOf(OPTIONS, launch);
  const resolve = (name: string) => (path: string) => launch.resolveOption(name, path);
  const folders = openFolders(context, launch);
  const profile = options.profile
    ? resolve('profile')(options.profile)
    : (launch.window?.profile ?? defaultProfile(host));
  const places = { keys: SETTING_KEYS, profile, folders };
  const settings = readSettings(readEditorSettings(context, launch, places));
  function whyOff(key: Switch): Exclusion | undefined {
    const { value, where } = settings.switches[key];
    const isForced = options.mode === 'edit' && FORCED_IN_EDIT_MODE.includes(key);
    return value || isForced ? undefined : settledBy(`the setting ${key} is off ${where}`);
  }

  const chain = [...new Set(folders.flatMap((each) => [each, ...parentsOf(context, each)]))];
  const roots = whyOff('chat.useCustomizationsInParentRepositories') ? folders : chain;
  return {
    ...context,
    options,
    settings,
    profile,
    folders,
    roots,
    passedOver: chain.filter((each) => !roots.includes(each)),
    attached: [
      ...(options.attach ?? []).map(resolve('attach')),
      ...filesRead(launch),
      ...(options.mode === 'ask' && options.open ? [resolve('open')(options.open)] : []),
    ],
    whyOff,
    scopeOf(path) {
      if (!chain.some((root) => isWithin(host, root, path))) return 'user';
      return /\.local\.md$/i.test(path) ? 'local' : 'project';
    },
  };
}

/** One entry of a setting's locations, from one root or from the home folder. */
export interface Place {
  readonly path: string;
  readonly base: string;
  readonly isDefault: boolean;
  readonly isInHome: boolean;
  /** Why what is there is not read. */
  readonly exclusion?: Exclusion;
}

export const whyAbove = ({ whyOff }: LaunchContext): Exclusion =>
  settledBy(
    `only the open folder is searched, as ${whyOff('chat.useCustomizationsInParentRepositories')?.reason}. Turn that on, or open the whole repository`,
  );

function basesOf({ host, roots, passedOver }: LaunchContext, written: string): string[] {
  if (written.startsWith('~/')) return [host.home];
  return host.path.isAbsolute(written)
    ? [host.path.parse(written).root]
    : [...roots, ...passedOver];
}

/** In the setting's order, each in every root before the next. */
export function placesOf(context: LaunchContext, key: LocationsKey): Place[] {
  const { host, folder, passedOver, settings } = context;
  return [...settings.locations[key]].flatMap(([written, { value, where }]) => {
    const isDefault = DEFAULT_LOCATIONS[key].includes(written);
    const isInHome = written.startsWith('~/');
    const off = value ? undefined : settledBy(`${key} turns ${written} off ${where}`);
    if (!written.trim() || (off && !isDefault)) return [];
    return basesOf(context, written).flatMap((base): Place | [] => {
      const path = resolveUserPath(host, base, written.trim());
      const exclusion =
        off ?? (!isInHome && passedOver.includes(base) ? whyAbove(context) : undefined);
      // The workspace may have had a hand in the setting.
      if (!isDefault && !mayFollow(host, folder, path)) return [];
      return { path, base, isDefault, isInHome, exclusion };
    });
  });
}

/** The order for rules and subagents: the home folder's, then any that are `between`, then the rest. */
export const homeFirst = (places: readonly Place[], between: readonly Place[] = []): Place[] => [
  ...places.filter(({ isInHome }) => isInHome),
  ...between,
  ...places.filter(({ isInHome }) => !isInHome),
];
