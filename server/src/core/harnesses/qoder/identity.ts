export const NAME = 'Qoder';
export const RELEASE = '1.1.52';
