import { memoize } from '../../../base/memoize';
import type { TextSection } from '../../../model/assembly';
import { headedSections } from '../../../toolkit/captured-parts';
import { SETTING, settingIn } from '../../../toolkit/settings';
import { BASE_TITLE } from '../builtins';
import type { LaunchContext } from '../launch';
import type { Part } from './parts';

const PLAN_SECTION = /^## (?:Planning|`update_plan`)\n[^]*?(?=^##? |$(?![^]))/gm;
const PLAN_BULLET = /^- .*\bchecklist or task list\b.*\n/gm;

const whole = memoize(({ text }: Part) => headedSections('stable', BASE_TITLE, text));

const withoutPlans = memoize((part: Part) =>
  whole({ ...part, text: part.text.replace(PLAN_SECTION, '').replace(PLAN_BULLET, '') }),
);

/** Unless its plan tool is on, Codex takes the advice on that tool out of the text that it logs. */
export function baseSections({ layers }: LaunchContext, part: Part): TextSection[] {
  const hasPlans = settingIn(layers, 'tools.update_plan.enabled', SETTING.boolean)?.value;
  return part.kind === 'logged-base' && !hasPlans ? withoutPlans(part) : whole(part);
}
