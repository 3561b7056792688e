import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import type { ReportDiagnostic, Severity } from '../core';
import { manualEntry } from '../node/manual';
import { repositoryPath } from './repository-path';

const SCHEMA =
  'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const ROOT_ID = '%SRCROOT%';

const LEVELS: Record<Severity, string> = {
  error: 'error',
  warning: 'warning',
  information: 'note',
  hint: 'note',
};

/** Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link. */
function literal(text: string): string {
  const withBraces = text.replace(/[{}]/g, '$&$&');
  return text.includes('](') ? withBraces.replace(/[\\[\]]/g, '\\$&') : withBraces;
}

/** The entry's text goes along, since a viewer on another machine cannot follow the link. */
function ruleOf(id: string): object {
  const entry = manualEntry(id);
  if (!entry) return { id, shortDescription: { text: id } };
  const markdown = entry.markdown.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1');
  const text = literal(markdown);
  const [paragraph = ''] = text.split('\n\n');
  const fullDescription = { text: paragraph.replaceAll('\n', ' ') };
  const shortDescription = { text: fullDescription.text.replace(/(?<=\.) .*/, '') };
  return {
    id,
    shortDescription,
    fullDescription,
    helpUri: entry.href,
    help: { text, markdown: text },
  };
}

function artifactOf(top: string, file: string): object {
  const relative = repositoryPath(top, file);
  if (relative === undefined) return { uri: pathToFileURL(file).href };
  return { uri: relative.split('/').map(encodeURIComponent).join('/'), uriBaseId: ROOT_ID };
}

function resultOf(top: string, { code, severity, message, path, range }: ReportDiagnostic): object {
  const region = {
    startLine: range.start.line + 1,
    startColumn: range.start.character + 1,
    endLine: range.end.line + 1,
    endColumn: range.end.character + 1,
  };
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: { text: literal(message) },
    locations: [{ physicalLocation: { artifactLocation: artifactOf(top, path), region } }],
  };
}

export function sarifLog(diagnostics: readonly ReportDiagnostic[], top: string): object {
  const rules = [...new Set(diagnostics.map(({ code }) => code))].map(ruleOf);
  const run = {
    tool: { driver: { name: 'Prompt Inspector', version, rules } },
    originalUriBaseIds: { [ROOT_ID]: { uri: pathToFileURL(`${top}/`).href } },
    columnKind: 'utf16CodeUnits',
    results: diagnostics.map((diagnostic) => resultOf(top, diagnostic)),
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}
