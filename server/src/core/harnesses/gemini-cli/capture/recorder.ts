// One headless run on copies of the files, with settings that are made afresh.
import { isWithin, realPathOf } from '../../../base/files/paths';
import type { Assembly, InputFile } from '../../../model/assembly';
import type { Recorder, RecordingPlan, Scratch } from '../../../model/capture';
import { SETTING, settingIn } from '../../../toolkit/settings';
import type { Inputs } from '../assemble';
import type { LaunchContext } from '../launch';
import {
  DOT_FOLDER,
  HOME_VARIABLE,
  SYSTEM_DEFAULTS_VARIABLE,
  SYSTEM_PROMPT_VARIABLE,
  SYSTEM_SETTINGS_VARIABLE,
} from '../locations';
import { projectFolderOf } from '../private-memory';
import { mirrorOf } from './mirror';

/** They word the date. */
const LOCALE_VARIABLES = ['LANG', 'LC_ALL', 'TZ'];

/** Files that the program would act on, were they imported and so copied: keys, hooks, subagents. */
const ACTED_ON = /[\\/](?:\.env$|\.git[\\/]|\.gemini[\\/](?:agents[\\/]|(?!.*\.(?:md|txt)$)))/i;

/** Whether a recording is made without that file. */
const isWithheld = ({ host, cwd }: LaunchContext, { extensions }: Inputs, file: string): boolean =>
  [file, realPathOf(host, file)].some((each) => ACTED_ON.test(each)) ||
  extensions.some(({ folder }) => isWithin(host, folder, file) && !isWithin(host, folder, cwd));

function settingsFor(
  { settings, model, workspaceFolders }: LaunchContext,
  place: Scratch['place'],
): object {
  const flag = (key: string): boolean | undefined =>
    settingIn(settings.layers, key, SETTING.boolean)?.value;
  const names = (key: string): string[] | undefined =>
    settingIn(settings.layers, key, SETTING.strings)?.value;
  return {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    hooksConfig: { enabled: false },
    general: {
      enableAutoUpdate: false,
      enableAutoUpdateNotification: false,
      plan: { enabled: flag('general.plan.enabled') },
      topicUpdateNarration: flag('general.topicUpdateNarration'),
    },
    model: { name: model },
    context: {
      fileName: settings.names,
      importFormat: settings.isFlat ? 'flat' : 'tree',
      memoryBoundaryMarkers: settings.markers,
      includeDirectoryTree: settings.hasFolderTree,
      includeDirectories: workspaceFolders.slice(1).map(place),
      fileFiltering: {
        respectGitIgnore: flag('context.fileFiltering.respectGitIgnore'),
        respectGeminiIgnore: flag('context.fileFiltering.respectGeminiIgnore'),
      },
    },
    skills: { enabled: settings.hasSkills, disabled: settings.disabledSkills },
    tools: { core: names('tools.core'), exclude: names('tools.exclude') },
    experimental: {
      enableAgents: flag('experimental.enableAgents'),
      taskTracker: flag('experimental.taskTracker'),
    },
  };
}

function planOf(
  context: LaunchContext,
  inputs: Inputs,
  { files }: Assembly,
  { url, place }: Scratch,
): RecordingPlan {
  const { host, cwd, home, userFolder, isTrusted, workspaceFolders } = context;
  const { path } = host;
  const { systemFile } = inputs;
  const isSent = ({ status }: InputFile): boolean => status !== 'not-loaded';
  // Those that we expect it to pass over go too, so that the recording can prove us wrong.
  const given = files.filter(
    (file) => file.source && (isTrusted || isSent(file)) && !isWithheld(context, inputs, file.path),
  );
  const mirrors = workspaceFolders.map((folder) => mirrorOf(context, folder));
  const copies = [
    ...new Set([...given.map((file) => file.path), ...mirrors.flatMap((each) => each.copies)]),
  ];
  const taken = new Set(copies.flatMap((each) => [each, realPathOf(host, each)]));
  const projectFolder = projectFolderOf(context);
  const ownSettings = path.join(cwd, DOT_FOLDER, 'settings.json');
  const absent = place(path.join(userFolder, 'no-system-settings.json'));
  return {
    args: ['-e', 'none', '-p', 'hello'],
    env: {
      ...Object.fromEntries(
        LOCALE_VARIABLES.flatMap((name) => (host.env[name] ? [[name, host.env[name]]] : [])),
      ),
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'stand-in',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
      [HOME_VARIABLE]: place(home),
      // The system's settings may hold hooks and servers too. What shapes the prompt is carried over.
      [SYSTEM_SETTINGS_VARIABLE]: absent,
      [SYSTEM_DEFAULTS_VARIABLE]: absent,
      ...(systemFile && { [SYSTEM_PROMPT_VARIABLE]: place(systemFile.path) }),
    },
    cwd,
    copies,
    withheld: files
      .filter((file) => isSent(file) && isWithheld(context, inputs, file.path))
      .map((file) => file.path),
    files: [
      ...workspaceFolders.map((folder) => ({ path: folder })),
      ...mirrors
        .flatMap((each) => each.files)
        .filter((each) => !taken.has(each.path) && !taken.has(realPathOf(host, each.path))),
      // An import could have brought the project's settings along under a link's other name.
      ...(host.files.stat(ownSettings) ? [{ path: ownSettings, text: '{}' }] : []),
      // The search for one would go on above the scratch folder.
      { path: path.join(path.parse(cwd).root, '.env'), text: '' },
      {
        path: path.join(userFolder, 'settings.json'),
        text: JSON.stringify(settingsFor(context, place)),
      },
      {
        path: path.join(userFolder, 'projects.json'),
        text: JSON.stringify({ projects: { [place(cwd)]: path.basename(projectFolder) } }),
      },
    ],
  };
}

export const recorderOf = (
  context: LaunchContext,
  inputs: Inputs,
  assembly: Assembly,
): Recorder => ({
  program: 'gemini',
  variant: inputs.systemFile?.path,
  caveats: [
    'It is a headless run with an API key. An interactive one words a few lines otherwise, and has more tools.',
    'It lacks what your hooks, MCP servers, subagents and policies add. Files of extensions are shown as predicted.',
    'The date and the folder tree stay as they are now, until you record again.',
  ],
  plan: (scratch) => planOf(context, inputs, assembly, scratch),
});
