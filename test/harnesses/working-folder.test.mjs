import { describe, expect, test } from 'vitest';
import { UserConfigError } from '../../server/src/core/config/user-config-error';
import { inspectFiles, ROOT, summarise } from '../support/workspace.mjs';

const FILES = { '.git/HEAD': '', 'AGENTS.md': '' };

describe.for(['claude-code', 'codex', 'gemini-cli', 'qoder'])('%s', (harness) => {
  test.for(['gone', 'AGENTS.md'])('refuses to start in %s when a flag asks for it', (cwd) => {
    expect(() => inspectFiles(FILES, { harness, options: { cwd } })).toThrow(UserConfigError);
  });

  test('reports such a folder in the project file, and starts at the top', () => {
    const project = JSON.stringify({ harness, options: { cwd: 'gone' } });
    const inspection = inspectFiles({ ...FILES, '.prompt-inspector.json': project });
    expect(summarise(inspection)).toEqual([expect.stringContaining('invalid-config')]);
    expect(inspection.findings[0].message).toContain('which is not a folder');
    expect(inspection.discovery.facts[0].value).toBe(ROOT.split('/').at(-1));
  });
});
