// What Codex puts around and between the instruction files.
export const PROJECT_JOINER = '\n\n--- project-doc ---\n\n';
export const FILE_JOINER = '\n\n';
export const CLOSING = '\n</INSTRUCTIONS>';

/** The working folder is named only when the project has text to send. */
export const openingFor = (cwd?: string): string =>
  `# AGENTS.md instructions${cwd === undefined ? '' : ` for ${cwd}`}\n\n<INSTRUCTIONS>\n`;

export const OPENING = /^# AGENTS\.md instructions(?: for (.+))?\n\n<INSTRUCTIONS>\n/m;
