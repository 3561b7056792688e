// The two values of context.importFormat.
import { trimSpan } from '../../../base/text/spans';
import { fromSource, generated, importedFrom, join, type Traced } from '../../../base/text/traced';
import {
  expandImports,
  type Expansion,
  type ImportDialect,
  type ImportVisit,
  type SourceFile,
} from '../../../toolkit/imports';
import { AS_TYPED, Importer } from './importer';

const MAX_LEVELS = 5;
/** Flat imports have no limit of depth, so those below this are listed under the top file. */
const MAX_NESTING = 20;

function rootOf({ host, variant }: Importer, { path }: SourceFile): string {
  const folder = host.path.dirname(path);
  return variant.rootOf(folder) ?? folder;
}

/** Each import's text replaces its mention. */
export function expandTree(importer: Importer, top: SourceFile): Expansion {
  const { name, mentionsIn } = importer.variant;
  const root = rootOf(importer, top);
  const follow: ImportDialect['follow'] = (from, mention, chain) => {
    const { written } = mention;
    const report = (cause: string, outcome: string): void =>
      importer.report(from, mention, cause, outcome);
    const target = importer.open(from, mention, root);
    if (!target) return undefined;
    if (chain.length > MAX_LEVELS) {
      if ('cause' in target) return {};
      report(`imports go only ${MAX_LEVELS} levels deep`, AS_TYPED);
      return { path: target.path };
    }
    if ('cause' in target) {
      const { cause, error } = target;
      const notShown = `${name} may still send its text, which is not shown here.`;
      report(cause, error ? 'The model gets an "Import failed" comment instead.' : notShown);
      return { replacement: error && `<!-- Import failed: ${written} - ${error} -->` };
    }
    // The top file does not count, so it can be imported once more.
    if (!chain.includes(target.path, 1)) return target;
    report('the imports form a cycle', 'The model gets a "File already processed" comment.');
    return { path: target.path, replacement: `<!-- File already processed: ${written} -->` };
  };
  return expandImports({ mentionsIn, follow }, top);
}

/** Mentions stay, and each file follows once: depth first, from the last mention to the first. */
export function expandFlat(importer: Importer, top: SourceFile): Expansion {
  const root = rootOf(importer, top);
  const visits: ImportVisit[] = [];
  const blocks: Traced[] = [];
  const seen = new Set<string>();
  const pending: (SourceFile & { parent?: string; depth: number })[] = [{ ...top, depth: 0 }];
  for (let file = pending.pop(); file; file = pending.pop()) {
    const { path, source, parent, depth } = file;
    // The top file goes by its folder's name, so it can be imported once more under its own.
    const label = parent ? path : importer.host.path.dirname(path);
    if (seen.has(label)) continue;
    seen.add(label);

    const visit: ImportVisit = { path, source, parent, links: [], causes: [] };
    visits.push(visit);
    const whole = { start: 0, end: source.text.length };
    const text = fromSource(source.text, trimSpan(source.text, whole));
    blocks.push([
      ...generated(`--- File: ${label} ---\n`),
      ...(parent ? importedFrom(path, text) : text),
      ...generated(`\n--- End of File: ${label} ---`),
    ]);
    for (const mention of importer.variant.mentionsIn(source)) {
      const target = importer.open(path, mention, root);
      if (!target) break;
      if ('source' in target) {
        visit.links.push({ span: mention.span, target: target.path });
        const listedUnder = depth < MAX_NESTING ? path : top.path;
        pending.push({ ...target, parent: listedUnder, depth: depth + 1 });
      } else if (importer.isMeantAsFile(path, mention)) {
        importer.report(path, mention, target.cause, AS_TYPED);
      }
    }
  }
  return { body: join(blocks, '\n\n'), visits };
}
