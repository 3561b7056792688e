// What is known of the prompt when Codex builds it: which files are in it, but no limit or zone.
import { fromSource } from '../../base/text/traced';
import type { Caching } from '../../contract/caching';
import type { Assembly, Exclusion, SessionKind } from '../../model/assembly';
import { byDesign, deferred } from '../../model/input-file';
import { filePart, joinParts, mergeFileUses, type PromptFragment } from '../../toolkit/input-files';
import { builtinSection } from '../../toolkit/sections';
import { whyLeftOut, type Inputs } from './assemble';
import { identityOf, type BootstrapFile } from './bootstrap-files';
import type { FoundSkills } from './skills/discover';

const UNKNOWN = 'How the Codex runtime caches the prompt is not known.';

export const CODEX_CACHING: Caching = { cost: UNKNOWN, isMild: true, zones: { unknown: UNKNOWN } };

export function assembleOnCodex(
  { files, ignored, settings, rules }: Inputs,
  skills: FoundSkills,
  session: SessionKind,
): Assembly {
  function whyUnsent(file: BootstrapFile): Exclusion | undefined {
    const reason = whyLeftOut(file, session, settings, rules);
    if (reason) return byDesign(reason);
    if (file.refusal) return byDesign(`${file.refusal.reason}, though Codex may read it`);
    if (!file.source?.text.trim()) return byDesign('it is empty');
    return file.name === 'MEMORY.md'
      ? deferred('on Codex the agent reads it on demand')
      : undefined;
  }

  function partOf(file: BootstrapFile): PromptFragment {
    const exclusion = whyUnsent(file);
    const use = { ...identityOf(file), exclusion };
    if (exclusion) return { sections: [], uses: [use] };
    const text = file.source?.text.trimEnd() ?? '';
    const body = fromSource(text, { start: 0, end: text.length });
    return filePart('unknown', { ...use, notes: ['may be cut on Codex'] }, body);
  }

  const exclusion = deferred('the agent reads it on demand. Its entry on Codex is not mirrored');
  const prompt = joinParts([
    builtinSection('unknown', 'Codex runtime'),
    ...files.filter(({ source, refusal }) => source ?? refusal).map(partOf),
    { sections: [], uses: skills.listed.map((skill) => ({ ...skill, role: 'listed', exclusion })) },
  ]);
  return {
    sections: prompt.sections,
    separator: '\n\n',
    files: [...mergeFileUses(prompt), ...ignored, ...skills.unlisted],
    pools: [],
    caveats: [],
  };
}
