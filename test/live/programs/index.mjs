// How each real program is installed and run. Each has:
//   npm, command  its package, and its executable's path under node_modules
//   sources       where a capture of it comes from: `log`, `record` or `request`
//   files, edits  a workspace, and what changes in it between two runs
//   launch        its arguments, variables and own files, for a stand-in's address and a message
//   varying       patterns for text that differs between any two runs
//   hook          for one that has hooks: its shell tool's call, and the user's step of approval
import claudeCode from './claude-code.mjs';
import codex from './codex.mjs';
import copilotCli from './copilot-cli.mjs';
import geminiCli from './gemini-cli.mjs';
import openclaw from './openclaw.mjs';

export const PROGRAMS = {
  'claude-code': claudeCode,
  codex,
  'copilot-cli': copilotCli,
  'gemini-cli': geminiCli,
  openclaw,
};
