// Decides when each instruction file is sent: at the start, after a view, or not at all.
import { isWithin, relativePath } from '../../base/files/paths';
import { subfoldersHolding } from '../../base/files/project-folders';
import { readText } from '../../base/files/read-text';
import { BOM, isBlank } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { textOf } from '../../base/text/traced';
import type { Exclusion } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { byDesign, fault } from '../../model/input-file';
import { expandImports, withoutImports, type Expansion } from '../../toolkit/imports';
import type { FileUse } from '../../toolkit/input-files';
import { withMissedImports } from '../../toolkit/missed-imports';
import { loadsOnRead } from '../../toolkit/rule-folders';
import { foldersDownTo } from '../../toolkit/working-folder';
import { nestedCandidates, startCandidates, type Candidate } from './candidates';
import { IMPORT_SYNTAX, importDialect } from './imports';
import type { LaunchContext } from './launch';
import { CHAIN_NAMES, excusedIfBorrowed, NAME } from './locations';
import { isScoped, matches, ruleHeaderOf } from './rule-header';

export interface LoadedFile extends Candidate, Expansion {
  readonly source: SourceText;
  /** Those that it waits for. Empty for a main file, and for a rule that always applies. */
  readonly patterns: readonly string[];
}

export interface Instructions {
  readonly mains: readonly LoadedFile[];
  /** Those that are sent or listed at the start. */
  readonly rules: readonly LoadedFile[];
  readonly onView: readonly { readonly view: string; readonly files: readonly LoadedFile[] }[];
  /** Every file that could be sent, now or later. */
  readonly all: readonly LoadedFile[];
  readonly unsent: readonly FileUse[];
}

export const takesImports = ({ path, owner }: Candidate): boolean =>
  owner === undefined && !/[\\/]gemini\.md$/i.test(path);

const EXCLUDED: Exclusion = {
  ...fault(`its excludeAgent hides it from ${NAME} too, and not only from the cloud agent`),
  mayBeMeant: true,
};

export function loadInstructions(context: LaunchContext): Instructions {
  const { host, root, cwd, chain, views, disabledBy, findings, shown } = context;
  const [all, unsent, faults]: [LoadedFile[], FileUse[], Finding[]] = [[], [], []];
  function exclude(
    { path, scope, source, visits }: Candidate & Partial<LoadedFile>,
    exclusion: Exclusion,
  ): [] {
    unsent.push({ path, scope, source, exclusion, links: visits?.[0]?.links });
    return [];
  }

  function open(candidate: Candidate): LoadedFile[] {
    const { path, owner } = candidate;
    const source = readText(host, path);
    if (!source) return [];
    if ('error' in source) return exclude(candidate, fault(source.error));
    if (disabledBy) return exclude({ ...candidate, source }, byDesign(`${disabledBy} is given`));
    const header = owner === undefined ? undefined : ruleHeaderOf(source);
    if (header?.excludedAt)
      return exclude({ ...candidate, source }, { ...EXCLUDED, span: header.excludedAt });
    const start = Number(source.text.startsWith(BOM));
    const expansion = takesImports(candidate)
      ? expandImports(
          importDialect(context, candidate, (each) => faults.push(each)),
          { path, source },
          start,
        )
      : withoutImports({ path, source }, start);
    const patterns = header && isScoped(header) ? header.patterns : [];
    const file = { ...candidate, ...expansion, source, patterns };
    all.push(file);
    return [file];
  }

  const atStart = startCandidates(context).flatMap(open);
  const rules = atStart.filter(({ owner }) => owner !== undefined);
  const byText = new Map<string, LoadedFile>();
  for (const file of atStart.filter(({ owner }) => owner === undefined)) {
    const text = textOf(file.body);
    const twin = byText.get(text);
    if (twin) exclude(file, byDesign(`${shown(twin.path)} has the same text, which is sent once`));
    else byText.set(text, file);
  }

  const nested = new Map<string, LoadedFile[]>(chain.map((folder) => [folder, []]));
  function filesOf(folder: string): LoadedFile[] {
    const known = nested.get(folder);
    if (known) return known;
    const files = nestedCandidates(context, folder)
      .flatMap(open)
      .flatMap((file) => {
        if (file.owner === undefined && isBlank(file.source.text))
          return exclude(file, byDesign('it is blank'));
        exclude(file, loadsOnRead(shown(folder), file.patterns));
        return file;
      });
    nested.set(folder, files);
    return files;
  }
  subfoldersHolding(host, cwd, CHAIN_NAMES).forEach(filesOf);

  const sent = new Set<LoadedFile>();
  const onView = views
    .filter((view) => isWithin(host, root, view))
    .map((view) => {
      const relative = relativePath(host, root, view);
      const files = [
        ...rules.filter(({ patterns }) => patterns.length > 0),
        ...foldersDownTo(host, root, view).reverse().flatMap(filesOf),
      ]
        .filter(
          ({ patterns }) =>
            patterns.length === 0 || patterns.some((each) => matches(each, relative)),
        )
        .filter((file) => !sent.has(file) && sent.add(file));
      return { view, files };
    });

  const visits = all.filter(takesImports).flatMap((file) => file.visits);
  findings.push(
    ...withMissedImports(context, visits, faults, IMPORT_SYNTAX).map(excusedIfBorrowed),
  );
  return { mains: [...byText.values()], rules, onView, all, unsent };
}
