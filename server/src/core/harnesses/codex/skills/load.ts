import { isSamePlace, realPathOf } from '../../../base/files/paths';
import { readIfPossible, readText } from '../../../base/files/read-text';
import { memoize } from '../../../base/memoize';
import { parseYaml } from '../../../base/syntax/front-matter';
import type { SourceText } from '../../../base/text/source';
import { generated, textOf, type Traced } from '../../../base/text/traced';
import type { Exclusion } from '../../../model/assembly';
import { byDesign, deferred, fault, misnamed } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { configKey, pathIn } from '../settings';
import { headerOf } from './header';
import { rootsOf, SKILL_NAME, skillFilesIn, type Root } from './search';

export interface Skill {
  readonly path: string;
  readonly source: SourceText;
  readonly root: Root;
  readonly name: Traced;
}

export interface Skills {
  /** False when the config turns the whole list off. */
  readonly isListed: boolean;
  /** Those that add to the list. */
  readonly roots: readonly Root[];
  readonly listed: readonly Skill[];
  readonly unsent: readonly FileUse[];
}

const isManual = memoize(({ text }: SourceText): boolean => {
  const parsed = parseYaml(text, 0);
  const policy = 'fields' in parsed ? parsed.fields.get('policy')?.value : undefined;
  return (policy as Record<string, unknown> | undefined)?.allow_implicit_invocation === false;
});

function whyUnlisted(context: LaunchContext, skill: Skill): Exclusion | undefined {
  const { host, layers } = context;
  if (configKey(layers, 'skills.include_instructions')?.value === false) {
    return byDesign('skills.include_instructions is false');
  }
  const lastSwitch = layers
    .filter(({ scope }) => scope === 'user' || scope === 'arguments')
    .flatMap((layer) =>
      (configKey([layer], 'skills.config')?.value ?? []).filter(({ name, path }) =>
        path === undefined
          ? name === textOf(skill.name)
          : isSamePlace(host, pathIn(context, layer, path), skill.path),
      ),
    )
    .at(-1);
  if (lastSwitch?.enabled === false) return byDesign('skills.config turns it off');
  const metadata = readIfPossible(host, host.path.join(skill.path, '..', 'agents', 'openai.yaml'));
  if (!metadata || !isManual(metadata)) return undefined;
  return deferred('allow_implicit_invocation is false, so it loads only when you name it');
}

function readSkill(context: LaunchContext, root: Root, path: string): Skill | FileUse {
  const { host } = context;
  const source = readText(host, path) ?? { error: 'it is gone' };
  if ('error' in source) return { path, role: 'listed', exclusion: fault(source.error) };
  const reject = (exclusion: Exclusion): FileUse => ({ path, source, role: 'listed', exclusion });
  if (host.path.basename(path) !== SKILL_NAME) return reject(misnamed(NAME, SKILL_NAME));
  if (!source.isUtf8) return reject(fault('it is not saved as UTF-8'));
  const header = headerOf(source);
  if ('error' in header) return reject({ ...fault(header.error), span: header.span });
  const name: Traced = header.name
    ? [{ kind: 'derived', text: header.name.text, from: header.name.span }]
    : generated(host.path.basename(host.path.dirname(realPathOf(host, path))));
  const skill = { path, source, root, name };
  const exclusion = whyUnlisted(context, skill);
  return exclusion ? reject(exclusion) : skill;
}

/** Bundled skills are Codex's own text, so they are not read. */
export function loadSkills(context: LaunchContext): Skills {
  const { host, layers } = context;
  const roots = rootsOf(context);
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(realPathOf(host, path)).size;
  const read = roots
    .filter(({ scope }) => scope !== 'Bundled')
    .flatMap((root) =>
      skillFilesIn(host, root.folder)
        .filter(isNew)
        .map((path) => readSkill(context, root, path)),
    );
  const listed = read.filter((each) => 'name' in each);
  const isListed = configKey(layers, 'skills.include_instructions')?.value !== false;
  const hasBundled = isListed && configKey(layers, 'skills.bundled.enabled')?.value !== false;
  return {
    isListed,
    roots: roots.filter((root) =>
      root.scope === 'Bundled' ? hasBundled : listed.some((skill) => skill.root === root),
    ),
    listed,
    unsent: read.filter((each) => !('name' in each)),
  };
}
