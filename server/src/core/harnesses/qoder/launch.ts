import { isFolder } from '../../base/files/paths';
import type { Launch } from '../../contract/launch';
import type { DiscoveryContext } from '../../toolkit/context';
import { readFlags } from '../../toolkit/flags';
import { locatedIn, settingsFrom, type Located, type TextOrFile } from '../../toolkit/located';
import { valuesOf } from '../../toolkit/options';
import type { SettingsPlaces } from '../../toolkit/settings';
import { filesRead } from '../../toolkit/working-folder';
import { homeOf, type Home } from './locations';
import { OPTIONS } from './options';
import { readSettings, type Settings } from './settings';

/** How Qoder is started, whether through the SDK's options or the CLI's flags. */
export interface LaunchContext extends DiscoveryContext, SettingsPlaces, Home {
  readonly settings: Settings;
  readonly addedFolders: readonly string[];
  readonly replacement?: Located<TextOrFile>;
  readonly appended?: Located<string>;
  readonly outputStyle?: Located<string>;
  readonly activeFile?: string;
}

function replacementOf(launch: Launch, flag: string | undefined): Located<TextOrFile> | undefined {
  const { systemPrompt: form } = valuesOf(OPTIONS, launch);
  if (form === undefined)
    return flag === undefined ? undefined : locatedIn(launch, 'args', { text: flag });
  if (typeof form === 'string') return locatedIn(launch, 'systemPrompt', { text: form });
  if (form.type === 'preset') return undefined;
  return locatedIn(launch, 'systemPrompt', {
    path: launch.resolveOption('systemPrompt', form.path),
  });
}

/** An option beats the flag of the same meaning. */
export function resolveLaunch(context: DiscoveryContext, launch: Launch): LaunchContext {
  const { host, folder, cwd } = context;
  const options = valuesOf(OPTIONS, launch);
  const flags = readFlags(context, launch, options.args ?? [], ['--config-dir', '--output-style']);
  const addedFolders = flags.addedFolders();
  for (const added of addedFolders) {
    if (!isFolder(host, added)) flags.reject(`--add-dir names ${added}, which is not a folder.`);
  }

  const { userRoot, folderName } = homeOf(host, folder);
  const configDir = flags.value('--config-dir');
  const resolveSettings = (path: string): string => launch.resolveOption('settings', path);
  const places = {
    userRoot: configDir ? flags.resolve(configDir) : userRoot,
    projectFolder: host.path.join(cwd, folderName),
    sources: options.settingSources ?? flags.sources,
    launchSettings:
      locatedIn(launch, 'settings', settingsFrom(options.settings, resolveSettings)) ??
      flags.settings(),
  };
  const settings = readSettings(context, places);
  const { systemPrompt: form } = options;
  const append = typeof form === 'object' && form.type === 'preset' ? form.append : undefined;
  return {
    ...context,
    ...places,
    folderName,
    settings,
    addedFolders,
    replacement: replacementOf(launch, flags.value('--system-prompt')),
    appended:
      locatedIn(launch, 'systemPrompt', append) ??
      locatedIn(launch, 'args', flags.value('--append-system-prompt')),
    outputStyle:
      locatedIn(launch, 'outputStyle', options.outputStyle) ??
      locatedIn(launch, 'args', flags.value('--output-style')) ??
      settings.outputStyle,
    activeFile: filesRead(launch)[0],
  };
}
