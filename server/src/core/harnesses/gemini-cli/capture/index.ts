import type { Assembly } from '../../../model/assembly';
import type { CaptureSupport } from '../../../model/capture';
import type { Inputs } from '../assemble';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { fit } from './fit';
import { recorderOf } from './recorder';
import { REQUEST } from './request';
import { findUsage } from './usage';

export const captureSupport = (
  context: LaunchContext,
  inputs: Inputs,
  assembly: Assembly,
): CaptureSupport => ({
  howTo: `Run "prompt-inspector record", or choose a request that ${NAME} sent as the capture.`,
  selectors: () => [REQUEST],
  findUsage: (logs) => findUsage(context, logs),
  recorder: recorderOf(context, inputs, assembly),
  fit: (captured) => fit(context, inputs, captured),
});
