import { capitalise } from '../../base/text/wording';
import { invalidConfig } from '../../model/finding';
import type { FileUse, PromptFragment } from '../../toolkit/input-files';
import {
  chooseStyle,
  DEFAULT_STYLE,
  listOfStyles,
  stylesIn,
  type StyleFile,
} from '../../toolkit/output-styles';
import type { SettingSource } from '../../toolkit/settings';
import { headerFindings, headerOf } from './header';
import type { LaunchContext } from './launch';
import { verbatimPart } from './load';

export interface OutputStyle {
  /** The one in effect. */
  readonly name: string;
  /** Absent for the default style. */
  readonly part?: PromptFragment;
  readonly unsent: readonly FileUse[];
}

/** A project's style beats the user's of the same name. */
export function resolveOutputStyle(context: LaunchContext): OutputStyle {
  const { host, userRoot, projectFolder, sources, outputStyle: asked, findings } = context;
  const name = asked?.value || DEFAULT_STYLE;
  const stylesOf = (scope: SettingSource, folder: string): (StyleFile & FileUse)[] =>
    (sources.includes(scope) ? stylesIn(host, folder, headerOf) : []).map((style) => ({
      ...style,
      scope,
      notes: [capitalise(scope), 'output style'],
    }));
  const styles = [...stylesOf('project', projectFolder), ...stylesOf('user', userRoot)];
  const { chosen, unsent } = chooseStyle(styles, name);
  if (chosen) {
    findings.push(...headerFindings(chosen.path, chosen.source));
    return { name, part: verbatimPart(chosen, headerOf(chosen.source).bodyStart), unsent };
  }
  if (asked && name !== DEFAULT_STYLE) {
    const message = `There is no output style "${name}", only ${listOfStyles(styles)}. Unless a plugin supplies it, Qoder uses the default.`;
    findings.push({ ...invalidConfig(asked.origin, message), severity: 'warning' });
  }
  return { name: DEFAULT_STYLE, unsent };
}
