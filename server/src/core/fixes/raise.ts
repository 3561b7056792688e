import { encodingFault } from '../files/encoding';
import { displayPath } from '../files/paths';
import { readIfPossible } from '../files/read-text';
import { omitted } from '../input-file';
import type { Subject } from '../inspect';
import type { Assembly, Budget, InputFile, LimitSetting } from '../model';
import { NEAR_PERCENT } from '../rules/near-limit';
import { fileAt } from '../sent';
import { totalLength } from '../text/spans';
import { countOf, formatNumber, listOf } from '../text/wording';
import { compose } from './compose';
import { atAPrice, disabledFix, type FileEdit, type Fix } from './fix';
import { setValueAt } from './json-edits';
import {
  afterwards,
  subjectAfter,
  totalOmitted,
  tryOut,
  whatRemainsCut,
  whyNewlyCut,
} from './proof';
import { setTomlValue } from './toml-edits';

const STEP = 1000;
/** The file's own limit, then a shared one, and either once more as the other frees text. */
const MOST_RAISES = 4;
/** We do not know the model's context window, so more growth than this is the user's call. */
const MODEST_GROWTH = 50_000;

const cutOf = (file: InputFile | undefined): number =>
  file ? totalLength(omitted(file, 'limit')) : 0;

/** The next round number at which the text is not even near the limit. */
const roomyLimit = ({ used, limit }: Budget): number =>
  (Math.floor(Math.max((100 * used) / NEAR_PERCENT, limit.value) / STEP) + 1) * STEP;

/** A limit with a setting that cuts the file, or that cuts another now that the file takes more. */
function obstacle(before: Assembly, now: Assembly, path: string): Budget | undefined {
  return now.files
    .filter((file) => cutOf(file) > (file.path === path ? 0 : cutOf(fileAt(before, file.path))))
    .map(({ cutBy, budget }) => cutBy ?? budget)
    .find((budget) => budget?.limit.setting);
}

function write({ host }: Subject, setting: LimitSetting, value: number): FileEdit | undefined {
  const { path } = setting;
  const source = readIfPossible(host, path);
  if (source && encodingFault(source)) return undefined;
  const edits =
    setting.format === 'toml'
      ? setTomlValue(source?.text ?? '', setting, value)
      : source && setValueAt(source, setting, value);
  return edits ? { path, source, edits } : undefined;
}

/** Raises the limits that cut the file, in the config. Nothing where no setting would help. */
export function raiseLimit(subject: Subject, file: InputFile): Fix[] {
  const values = new Map<string, number>();
  let changes: FileEdit[] = [];
  let now = subject;
  for (let round = 0; round < MOST_RAISES; round++) {
    const budget = obstacle(subject.assembly, now.assembly, file.path);
    const setting = budget?.limit.setting;
    // A limit that was raised and still has room is not what cuts.
    if (!setting || (values.has(setting.name) && budget.used <= budget.limit.value)) break;
    const value = roomyLimit(budget);
    const change = write(now, setting, value);
    if (!change) {
      const name = subject.host.path.basename(setting.path);
      return [disabledFix(`Raise ${setting.name}`, `${name} must be saved as UTF-8 first.`)];
    }
    values.set(setting.name, value);
    changes = compose(changes, [change]);
    now = subjectAfter(subject, changes);
  }
  if (cutOf(fileAt(now.assembly, file.path)) >= cutOf(file)) return [];

  const raised = [...values].map(([name, value]) => `${name} to ${formatNumber(value)}`);
  const title = `Raise ${listOf(raised)}`;
  const trial = tryOut(subject, changes);
  const fault = whyNewlyCut(trial);
  if (fault) return [disabledFix(title, fault)];
  const places = changes.map(({ path }) =>
    displayPath(subject.host, subject.workspace.folder, path),
  );
  const outcome = `${title}, in ${listOf(places)} (${whatRemainsCut(afterwards(trial))})`;
  const growth = totalOmitted(subject.assembly, 'limit') - totalOmitted(now.assembly, 'limit');
  const price = `each request grows by ${countOf(growth, 'characters')}`;
  const fix = { title: outcome, changes, isPreferred: true };
  return [atAPrice(fix, growth > MODEST_GROWTH ? price : undefined)];
}
