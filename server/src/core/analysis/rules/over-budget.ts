import type { SizeBudget } from '../../config/user-config';
import type { Finding } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile } from '../../model/assembly';
import { namesFile } from '../../config/project-file';
import { tokensOf } from '../tokens';
import { sum } from '../../base/sum';
import { displayPath } from '../../base/files/paths';
import { countOf, formatNumber } from '../../base/text/wording';
import { firstLine } from './describe';

const UNITS = ['characters', 'tokens'] as const;

/** Text as written, not as cut, since a cut is no way to meet a budget. */
function sizeOf(prompt: ResolvedPrompt, { source }: InputFile, unit: keyof SizeBudget): number {
  const text = source?.text.trimEnd() ?? '';
  return unit === 'tokens' ? tokensOf(prompt).count(text) : text.length;
}

/** Files over a budget that the user set. Only one in tokens loads the tokenizer. */
export function overBudget(prompt: ResolvedPrompt): Finding[] {
  const { host, project, userConfig, assembly } = prompt;
  const { perFile, total, files: named = {} } = userConfig.budgets ?? {};
  const files = assembly.files.filter(
    ({ role, source, status }) => role === 'instructions' && source && status !== 'not-loaded',
  );

  function check(
    group: readonly InputFile[],
    budget: SizeBudget | undefined,
    key: string,
  ): Finding[] {
    return UNITS.flatMap((unit): Finding[] => {
      const limit = budget?.[unit];
      if (limit === undefined) return [];
      const sizes = group.map((file) => sizeOf(prompt, file, unit));
      const largest = group[sizes.indexOf(Math.max(...sizes))];
      const size = sum(sizes);
      if (!largest || size <= limit) return [];
      // Each reader has its own title for a file, and they must all say the same.
      const name = displayPath(host, host.path.dirname(project.path), largest.path);
      const owner =
        key === 'total' ? `Your files, of which ${name} is the largest, have` : `${name} has`;
      return [
        {
          code: 'over-budget',
          severity: 'warning',
          path: largest.path,
          span: firstLine(largest),
          message: `${owner} ${countOf(size, unit)}: ${formatNumber(size - limit)} over your budget of ${formatNumber(limit)} (budgets.${key}).`,
          match: `${key} ${unit}`,
          overrun: { paths: group.map(({ path }) => path), excess: size - limit, unit },
        },
      ];
    });
  }

  const ofFiles = files.flatMap((file) => {
    const own = Object.entries(named).find(([pattern]) =>
      namesFile(host, project, pattern, file.path),
    );
    return own ? check([file], own[1], 'files') : check([file], perFile, 'perFile');
  });
  return [...ofFiles, ...check(files, total, 'total')];
}
