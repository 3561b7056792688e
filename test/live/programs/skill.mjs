export const skill = (name) =>
  `---\nname: ${name}\ndescription: Explains how to ${name} a tree.\n---\nSteps.\n`;
