export const NAME = 'LLxprt Code';
export const RELEASE = '0.11.0';
