import js from '@eslint/js';
import globals from 'globals';

const PAGE_FILES = ['web/**/*.js', 'cli/studio/page/*.js'];
const WORKER_FILES = 'web/loader/worker/**';

export default [
  { ignores: ['build/', 'tests/cases/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: PAGE_FILES,
    ignores: [WORKER_FILES],
    languageOptions: { globals: globals.browser },
  },
  { files: [`${WORKER_FILES}/*.js`], languageOptions: { globals: globals.worker } },
  { ignores: PAGE_FILES, languageOptions: { globals: globals.nodeBuiltin } },
  // These run in Node, and hand some of their functions to a page.
  {
    files: ['tests/**/*.js', 'tools/{bench,samples}/**/*.js'],
    languageOptions: { globals: globals.browser },
  },
];
