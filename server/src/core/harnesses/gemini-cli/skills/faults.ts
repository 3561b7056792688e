// What is wrong with a skill that is listed.
import { isBlank, linesOf } from '../../../base/text/lines';
import type { Span } from '../../../base/text/spans';
import { causedBy, type Finding } from '../../../model/finding';
import { commentCut } from '../../../toolkit/skills-faults';
import type { LaunchContext } from '../launch';
import { DOT_FOLDER, NAME } from '../locations';
import { isOwnSkill, type Skill, type Skills } from './load';

export const MANUAL_ONLY = 'disable-model-invocation';

function emptyValues(skill: Skill): Finding[] {
  const lines = linesOf(skill.source);
  return (['name', 'description'] as const)
    .filter((key) => isBlank(skill[key].text))
    .map((key) => ({
      code: 'not-loaded',
      severity: 'warning',
      path: skill.path,
      span: lines.content(lines.lineAt(skill[key].span.start)),
      match: `empty ${key}`,
      message: `${NAME} lists this skill with an empty ${key}, so the model cannot ${key === 'name' ? 'call it' : 'tell when to use it'}. Write one here.`,
    }));
}

/** What reading line by line costs, where it costs anything. */
function misreadLines({ path, name, hasStrayName, skipped = [] }: Skill): Finding[] {
  const warning = (match: string, span: Span, loss: string): Finding => ({
    code: 'not-loaded',
    severity: 'warning',
    path,
    span,
    match,
    message: `${loss} Repair the front matter: as YAML it gives no name and description, so ${NAME} reads it line by line.`,
  });
  const [lost] = skipped;
  return [
    ...(hasStrayName ? [warning('stray name', name.span, "This replaces the skill's name.")] : []),
    ...(lost
      ? [
          {
            ...warning('skipped description', lost, 'This part of the description is not sent.'),
            faded: skipped,
          },
        ]
      : []),
  ];
}

function offeredAnyway(
  { host, shown }: LaunchContext,
  { path, manualOnly: span }: Skill,
): Finding[] {
  if (!span) return [];
  // In a folder that other agents read too, the key does its job for them.
  const isOwnFolder = (each = ''): boolean =>
    each.split(host.path.sep).slice(-4).includes(DOT_FOLDER);
  const isForGemini = isOwnFolder(path) && isOwnFolder(host.files.stat(path)?.realPath);
  const describe = (titles: string): string =>
    `${NAME} offers ${titles} to the model, since it ignores ${MANUAL_ONLY}. To hide a skill, name it in the setting skills.disabled.`;
  const title = shown(path);
  return [
    {
      code: 'invalid-config',
      severity: isForGemini ? 'warning' : 'information',
      match: MANUAL_ONLY,
      ...causedBy({ key: MANUAL_ONLY, item: { path, span, title }, describe }),
    },
  ];
}

export const skillFindings = (context: LaunchContext, { listed }: Skills): Finding[] =>
  listed
    .filter(isOwnSkill)
    .flatMap((skill) => [
      ...emptyValues(skill),
      ...commentCut(NAME, skill, skill.description.span),
      ...misreadLines(skill),
      ...offeredAnyway(context, skill),
    ]);
