export const NAME = 'Gemini CLI';
export const RELEASE = '0.72.0';

export const MEMORY_NAME = 'GEMINI.md';
export const DOT_FOLDER = '.gemini';
