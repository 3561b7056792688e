export const NAME = 'OpenHands';
export const RELEASE = '1.43.1';
