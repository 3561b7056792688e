import { byDesign, fault, misnamed } from '../../../exclusion';
import { isSamePlace, realPathOf, resolveUserPath } from '../../../files/paths';
import { readIfPossible, readText } from '../../../files/read-text';
import type { Host, SourceText } from '../../../host';
import type { Exclusion } from '../../../model';
import { parseYaml } from '../../../text/front-matter';
import { remember } from '../../../text/remember';
import { generated, textOf, type Traced } from '../../../text/traced';
import type { Config } from '../config';
import type { Unloaded } from '../files';
import { settingIn } from '../keys';
import { headerOf } from './header';
import { rootsOf, SKILL_NAME, skillFilesIn, type Root } from './search';

export interface Skill {
  readonly path: string;
  readonly source: SourceText;
  readonly root: Root;
  readonly name: Traced;
}

export interface Skills {
  /** Those that add to the list. */
  readonly roots: readonly Root[];
  readonly listed: readonly Skill[];
  readonly unloaded: readonly Unloaded[];
}

const isManual = remember(({ text }: SourceText): boolean => {
  const parsed = parseYaml(text, 0);
  const policy = 'fields' in parsed ? parsed.fields.get('policy')?.value : undefined;
  return (policy as Record<string, unknown> | undefined)?.allow_implicit_invocation === false;
});

function whyUnlisted(host: Host, { layers }: Config, skill: Skill): Exclusion | undefined {
  if (settingIn(layers, 'skills.include_instructions')?.value === false) {
    return byDesign('skills.include_instructions is false');
  }
  const lastSwitch = layers
    .filter(({ scope }) => scope === 'user' || scope === 'arguments')
    .flatMap((layer) =>
      (settingIn([layer], 'skills.config')?.value ?? []).filter(({ name, path }) =>
        path === undefined
          ? name === textOf(skill.name)
          : isSamePlace(host, resolveUserPath(host, layer.folder, path), skill.path),
      ),
    )
    .at(-1);
  if (lastSwitch?.enabled === false) return byDesign('skills.config turns it off');
  const metadata = readIfPossible(host, host.path.join(skill.path, '..', 'agents', 'openai.yaml'));
  if (!metadata || !isManual(metadata)) return undefined;
  const reason = 'allow_implicit_invocation is false, so it loads only when you name it';
  return { ...byDesign(reason), isDeferred: true };
}

function readSkill(host: Host, config: Config, root: Root, path: string): Skill | Unloaded {
  const source = readText(host, path) ?? { error: 'it is gone' };
  if ('error' in source) return { path, role: 'listed', exclusion: fault(source.error) };
  const reject = (exclusion: Exclusion): Unloaded => ({ path, source, role: 'listed', exclusion });
  if (host.path.basename(path) !== SKILL_NAME) return reject(misnamed('Codex', SKILL_NAME));
  if (!source.isUtf8) return reject(fault('it is not saved as UTF-8'));
  const header = headerOf(source);
  if ('error' in header) return reject({ ...fault(header.error), span: header.span });
  const name: Traced = header.name
    ? [{ kind: 'derived', text: header.name.text, from: header.name.span }]
    : generated(host.path.basename(host.path.dirname(realPathOf(host, path))));
  const skill = { path, source, root, name };
  const exclusion = whyUnlisted(host, config, skill);
  return exclusion ? reject(exclusion) : skill;
}

/** Bundled skills are Codex's own text, so they are not read. */
export function loadSkills(host: Host, config: Config): Skills {
  const roots = rootsOf(host, config);
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(realPathOf(host, path)).size;
  const read = roots
    .filter(({ scope }) => scope !== 'Bundled')
    .flatMap((root) =>
      skillFilesIn(host, root.folder)
        .filter(isNew)
        .map((path) => readSkill(host, config, root, path)),
    );
  const listed = read.filter((each) => 'name' in each);
  const hasBundled = (['skills.include_instructions', 'skills.bundled.enabled'] as const).every(
    (key) => settingIn(config.layers, key)?.value !== false,
  );
  return {
    roots: roots.filter((root) =>
      root.scope === 'Bundled' ? hasBundled : listed.some((skill) => skill.root === root),
    ),
    listed,
    unloaded: read.filter((each) => 'exclusion' in each),
  };
}
