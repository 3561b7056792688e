// Libraries that most runs never need, and that together take longer to load than a check takes.
// The core is synchronous, so these load by require() and not by import().
/* eslint-disable @typescript-eslint/no-require-imports */
import { once } from './memoize';

export const grayMatter = once(() => require('gray-matter') as typeof import('gray-matter'));
export const markdownIt = once(
  () => require('markdown-it') as typeof import('markdown-it').default,
);
export const picomatch = once(() => require('picomatch') as typeof import('picomatch'));
export const yamlLibrary = once(() => require('yaml') as typeof import('yaml'));
