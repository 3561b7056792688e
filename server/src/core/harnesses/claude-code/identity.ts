export const NAME = 'Claude Code';
export const RELEASE = '2.1.358';
