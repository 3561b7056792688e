import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

/** A folder of the core imports only from itself and from those before it. */
export const LAYERS = [
  'base',
  'model',
  'config',
  'contract',
  'analysis',
  'toolkit',
  'harnesses',
  'engine',
  'features',
];

const THE_MACHINE = {
  message: 'The core gets the machine from its Host.',
  group: [
    'vscode*',
    'node:*',
    '!node:crypto',
    '!node:path',
    '!node:util',
    '**/lsp/*',
    '**/cli/*',
    '**/node/*',
  ],
};

const layerRules = LAYERS.map((layer, index) =>
  forbid([`server/src/core/${layer}/**`], THE_MACHINE, {
    message: `The layers are, lowest first: ${LAYERS.join(', ')}.`,
    regex: `^(\\.\\./)+(${[...LAYERS.slice(index + 1), 'core'].join('|')})(/|$)`,
  }),
);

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
  layerRules,
  forbid(['server/src/{lsp,cli,node}/**'], {
    message: 'Enter the core through its index.',
    group: ['**/core/*'],
  }),
  forbid(['client/**'], {
    message: 'The client knows the server only by its protocol.',
    group: ['**/server/src/*', '!**/server/src/protocol'],
  }),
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
