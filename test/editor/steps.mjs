/** Every step, in the order of its declaration. */
export const steps = [];

/** Declares a step. It starts in a new folder that holds only `files`, a text for each name. */
export const step = (name, files, body) => steps.push({ name, files, body });

/** A step that looks into a webview, which only a run in code-server can. */
export const pageStep = (...args) => process.env.PAGE_SOCKET && step(...args);
