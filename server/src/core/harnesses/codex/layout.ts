import { realPathOf } from '../../files/paths';
import type { Host } from '../../host';
import type { Boundary, BuiltinSection, FileSection, Section } from '../../model';
import type { Config } from './config';
import type { Loaded } from './files';
import { settingIn } from './keys';
import type { Sizes } from './models';

export const DEVELOPER_MESSAGE = 'developer message';
const USER_MESSAGE = 'first user message';
const PROJECT_JOINER = '\n\n--- project-doc ---\n\n';

export const BOUNDARY: Boundary = {
  line: '[Codex cache boundary: what follows varies between conversations]',
  worksInFiles: false,
};

const ENVIRONMENT: BuiltinSection = {
  kind: 'builtin',
  zone: 'volatile',
  message: USER_MESSAGE,
  title: 'Environment context',
  estimatedTokens: 120,
  note: 'varies with the date, time zone, shell and sandbox',
};

export interface Parts {
  readonly sizes: Sizes;
  readonly baseFile?: Loaded;
  readonly skills: readonly Section[];
  readonly user: readonly Loaded[];
  readonly project: readonly Loaded[];
}

export const fileSection = ({ path, body }: Loaded): FileSection => ({
  kind: 'file',
  zone: 'stable',
  path,
  opening: '',
  body,
  closing: '',
});

export const builtin = (title: string, estimatedTokens: number, note?: string): BuiltinSection => ({
  kind: 'builtin',
  zone: 'stable',
  message: DEVELOPER_MESSAGE,
  title,
  estimatedTokens,
  note,
});

function configText(
  { layers }: Config,
  title: 'instructions' | 'developer_instructions',
  message?: string,
): Section | undefined {
  const { value: text, origin } = settingIn(layers, title) ?? {};
  if (!text) return undefined;
  return { kind: 'text', zone: 'stable', message, title, opening: '', text, closing: '', origin };
}

/** The model is told no file's name: one wrapper goes round them all. */
function instructionBlock(cwd: string, { user, project }: Parts): FileSection[] {
  const sent = project.filter(({ body }) => body.length > 0);
  const place = sent.length > 0 ? ` for ${cwd}` : '';
  return [...user, ...sent].map((file, index, all) => ({
    ...fileSection(file),
    message: USER_MESSAGE,
    joiner: index > 0 && index === user.length ? PROJECT_JOINER : undefined,
    opening: index === 0 ? `# AGENTS.md instructions${place}\n\n<INSTRUCTIONS>\n` : '',
    closing: index === all.length - 1 ? '\n</INSTRUCTIONS>' : '',
  }));
}

/** In the order of the request. */
export function layOut(host: Host, config: Config, parts: Parts): Section[] {
  const { sizes, baseFile, skills } = parts;
  const usual = { ...builtin('Base prompt', sizes.prompt), message: undefined };
  return [
    baseFile ? fileSection(baseFile) : (configText(config, 'instructions') ?? usual),
    configText(config, 'developer_instructions', DEVELOPER_MESSAGE),
    ...skills,
    builtin('Permissions', 799, 'follows the sandbox, approval mode and trust'),
    builtin('Deferred tools', 28),
    sizes.multiAgent === undefined ? undefined : builtin('Multi-agent role', sizes.multiAgent),
    ...instructionBlock(realPathOf(host, config.cwd), parts),
    ENVIRONMENT,
  ].filter((section) => section !== undefined);
}
