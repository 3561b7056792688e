import type { Harness } from '../contract/harness';
import { codex } from './codex';
import { claudeCode } from './claude-code';
import { copilot } from './copilot';
import { copilotCli } from './copilot-cli';
import { geminiCli } from './gemini-cli';
import { llxprt } from './llxprt';
import { openclaw } from './openclaw';
import { openhands } from './openhands';
import { qoder } from './qoder';
import { wednesdayai } from './wednesdayai';

/** In the order of preference when a folder has equally good signs of several. */
export const HARNESSES: readonly Harness[] = [
  wednesdayai,
  openclaw,
  llxprt,
  openhands,
  qoder,
  codex,
  claudeCode,
  geminiCli,
  copilot,
  copilotCli,
];
