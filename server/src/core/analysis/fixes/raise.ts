import { encodingFault } from '../../base/files/encoding';
import { displayPath } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { jsonFileOf } from '../../base/syntax/json';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Assembly, Budget, InputFile, LimitSetting } from '../../model/assembly';
import { NEAR_PERCENT } from '../rules/near-limit';
import { fileAt } from '../../model/queries';
import { totalLength } from '../../base/text/spans';
import { countOf, formatNumber, listOf } from '../../base/text/wording';
import { compose } from './compose';
import { withTradeOff, disabledFix, insertion, type FileEdit, type Fix } from '../../model/fix';
import { setValueAt } from './json-edits';
import {
  assemblyAfter,
  promptAfter,
  totalOmitted,
  simulate,
  whatRemainsCut,
  whyNewlyCut,
} from './proof';
import { setTomlValue } from './toml-edits';

const STEP = 1000;
/** The file's own limit, then a shared one, and either once more as the other frees text. */
const MAX_RAISES = 4;
/** We do not know the model's context window, so more growth than this is the user's call. */
const MODEST_GROWTH = 50_000;

const cutOf = (file: InputFile | undefined): number =>
  file ? totalLength(omitted(file, 'limit')) : 0;

/** The next round number at which the text is not even near the limit. */
const roomyLimit = ({ used, limit }: Budget): number =>
  (Math.floor(Math.max((100 * used) / NEAR_PERCENT, limit.value) / STEP) + 1) * STEP;

/** A fraction is rounded up to thousandths, and is never more than the whole. */
const valueFor = ({ scale }: LimitSetting, limit: number): number =>
  scale === undefined ? limit : Math.min(1, Math.ceil((STEP * limit) / scale) / STEP);

/** A limit with a setting that cuts the file, or that cuts another now that the file takes more. */
function obstacle(before: Assembly, now: Assembly, path: string): Budget | undefined {
  return now.files
    .filter((file) => cutOf(file) > (file.path === path ? 0 : cutOf(fileAt(before, file.path))))
    .map(({ cutBy, budget }) => cutBy ?? budget)
    .find((budget) => budget?.limit.setting);
}

function write(
  { host }: ResolvedPrompt,
  setting: LimitSetting,
  value: number,
): FileEdit | undefined {
  const { path } = setting;
  const source = readIfPossible(host, path);
  if (source && encodingFault(source)) return undefined;
  if (setting.format !== 'toml' && !host.files.stat(path)) {
    const config = setting.keys.reduceRight<unknown>((inner, key) => ({ [key]: inner }), value);
    return { path, edits: [insertion(0, jsonFileOf(config))] };
  }
  const edits =
    setting.format === 'toml'
      ? setTomlValue(source?.text ?? '', setting, value)
      : source && setValueAt(source, setting, value);
  return edits ? { path, source, edits } : undefined;
}

/** Raises the limits that cut the file, in the config. Nothing where no setting would help. */
export function raiseLimit(prompt: ResolvedPrompt, file: InputFile): Fix[] {
  const values = new Map<string, number>();
  const caveats: (string | undefined)[] = [];
  let changes: FileEdit[] = [];
  let now = prompt;
  for (let round = 0; round < MAX_RAISES; round++) {
    const budget = obstacle(prompt.assembly, now.assembly, file.path);
    const setting = budget?.limit.setting;
    // A limit that was raised and still has room is not what cuts.
    if (!setting || (values.has(setting.name) && budget.used <= budget.limit.value)) break;
    const value = valueFor(setting, roomyLimit(budget));
    const change = write(now, setting, value);
    if (!change) {
      const name = prompt.host.path.basename(setting.path);
      return [disabledFix(`Raise ${setting.name}`, `${name} must be saved as UTF-8 first.`)];
    }
    values.set(setting.name, value);
    caveats.push(setting.caveat);
    changes = compose(changes, [change]);
    now = promptAfter(prompt, changes);
  }
  if (cutOf(fileAt(now.assembly, file.path)) >= cutOf(file)) return [];

  const raised = [...values].map(
    ([name, value]) => `${name} to ${value < 1 ? value : formatNumber(value)}`,
  );
  const title = `Raise ${listOf(raised)}`;
  const simulation = simulate(prompt, changes);
  const fault = whyNewlyCut(simulation);
  if (fault) return [disabledFix(title, fault)];
  const places = changes.map(({ path }) => displayPath(prompt.host, prompt.workspace.folder, path));
  const outcome = `${title}, in ${listOf(places)} (${whatRemainsCut(assemblyAfter(simulation))})`;
  const growth = totalOmitted(prompt.assembly, 'limit') - totalOmitted(now.assembly, 'limit');
  const price = `each request grows by ${countOf(growth, 'characters')}`;
  const fix: Fix = { title: outcome, changes, grade: 'unsafe' };
  return [[...caveats, growth > MODEST_GROWTH ? price : undefined].reduce(withTradeOff, fix)];
}
