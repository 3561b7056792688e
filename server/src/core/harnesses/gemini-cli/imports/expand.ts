import type { InputFile } from '../../../model';
import { trimSpan } from '../../../text/spans';
import { fromSource, generated, importedFrom, join, type Traced } from '../../../text/traced';
import type { Importer, Opened } from './importer';
import type { Mention } from './mentions';

const MOST_LEVELS = 5;
/** Flat imports have no limit of depth, so those below this are listed under the top file. */
const DEEPEST_NESTING = 20;

const AS_TYPED = 'The model gets it as typed.';

export interface Visit extends Opened {
  readonly parent?: string;
  readonly links: NonNullable<InputFile['links']>[number][];
}

/** A memory file with its imports in place, and each file that went into it. */
export interface Expansion {
  readonly body: Traced;
  readonly visits: readonly Visit[];
}

function rootOf({ host, dialect }: Importer, { path }: Opened): string {
  const folder = host.path.dirname(path);
  return dialect.rootOf(folder) ?? folder;
}

/** Each import's text replaces its mention. */
export function expandTree(importer: Importer, top: Opened): Expansion {
  const root = rootOf(importer, top);
  const visits: Visit[] = [];

  /** `undefined` leaves the mention as it is. `chain` never holds the top file. */
  function replace(visit: Visit, mention: Mention, chain: readonly string[]): Traced | undefined {
    const { span, written } = mention;
    const report = (cause: string, outcome: string): void =>
      importer.report(visit.path, mention, cause, outcome);
    const target = importer.open(visit.path, mention, root);
    if (!target) return undefined;
    if ('source' in target) visit.links.push({ span, target: target.path });
    if (chain.length === MOST_LEVELS) {
      if ('source' in target) report(`imports go only ${MOST_LEVELS} levels deep`, AS_TYPED);
      return undefined;
    }
    if ('cause' in target) {
      const { cause, error } = target;
      const notShown = `${importer.dialect.name} may still send its text, which is not shown here.`;
      report(cause, error ? 'The model gets an "Import failed" comment instead.' : notShown);
      return error ? generated(`<!-- Import failed: ${written} - ${error} -->`) : undefined;
    }
    if (chain.includes(target.path)) {
      report('the imports form a cycle', 'The model gets a "File already processed" comment.');
      return generated(`<!-- File already processed: ${written} -->`);
    }
    return [
      ...generated(`<!-- Imported from: ${written} -->\n`),
      ...importedFrom(target.path, expand(target, [...chain, target.path], visit.path)),
      ...generated(`\n<!-- End of import from: ${written} -->`),
    ];
  }

  function expand(file: Opened, chain: readonly string[], parent?: string): Traced {
    const { text } = file.source;
    const visit: Visit = { ...file, parent, links: [] };
    visits.push(visit);
    const parts: Traced[] = [];
    let start = 0;
    for (const mention of importer.dialect.mentionsIn(file.source)) {
      const replacement = replace(visit, mention, chain);
      if (!replacement) continue;
      parts.push(fromSource(text, { start, end: mention.span.start }), replacement);
      start = mention.span.end;
    }
    return [...parts.flat(), ...fromSource(text, { start, end: text.length })];
  }

  return { body: expand(top, []), visits };
}

/** Mentions stay, and each file follows once: depth first, from the last mention to the first. */
export function expandFlat(importer: Importer, top: Opened): Expansion {
  const root = rootOf(importer, top);
  const visits: Visit[] = [];
  const blocks: Traced[] = [];
  const seen = new Set<string>();
  const pending: (Opened & { parent?: string; depth: number })[] = [{ ...top, depth: 0 }];
  for (let file = pending.pop(); file; file = pending.pop()) {
    const { path, source, parent, depth } = file;
    // The top file goes by its folder's name, so it can be imported once more under its own.
    const label = parent ? path : importer.host.path.dirname(path);
    if (seen.has(label)) continue;
    seen.add(label);

    const visit: Visit = { path, source, parent, links: [] };
    visits.push(visit);
    const whole = { start: 0, end: source.text.length };
    const text = fromSource(source.text, trimSpan(source.text, whole));
    blocks.push([
      ...generated(`--- File: ${label} ---\n`),
      ...(parent ? importedFrom(path, text) : text),
      ...generated(`\n--- End of File: ${label} ---`),
    ]);
    for (const mention of importer.dialect.mentionsIn(source)) {
      const target = importer.open(path, mention, root);
      if (!target) break;
      if ('source' in target) {
        visit.links.push({ span: mention.span, target: target.path });
        const listedUnder = depth < DEEPEST_NESTING ? path : top.path;
        pending.push({ ...target, parent: listedUnder, depth: depth + 1 });
      } else if (importer.isMeantAsFile(path, mention)) {
        importer.report(path, mention, target.cause, AS_TYPED);
      }
    }
  }
  return { body: join(blocks, '\n\n'), visits };
}
