export const NAME = 'Codex';
export const RELEASE = '0.177.3';
