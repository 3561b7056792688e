import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const forbid = (files, message, group) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
});

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  forbid(['server/src/core/**'], 'The core gets the machine from its Host.', [
    'vscode*',
    'node:*',
    '!node:crypto',
    '!node:path',
    '!node:util',
    '**/lsp/*',
    '**/cli/*',
    '**/node/*',
  ]),
  forbid(['server/src/{lsp,cli,node}/**'], 'Enter the core through its index.', ['**/core/*']),
  forbid(['client/**'], 'The client knows the server only by its protocol.', [
    '**/server/src/*',
    '!**/server/src/protocol',
  ]),
  {
    files: ['client/webview/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'Buffer', 'require'],
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "A user's text must stay text.",
        })),
      ],
    },
  },
);
