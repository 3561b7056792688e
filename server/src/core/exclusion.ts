import type { Exclusion } from './model';

export const fault = (reason: string): Exclusion => ({ reason, isFault: true });

export const byDesign = (reason: string): Exclusion => ({ reason, isFault: false });

export const misnamed = (harnessName: string, properName: string): Exclusion => ({
  ...fault(`${harnessName} reads only ${properName}, spelt exactly so`),
  properName,
});
