import { isDeepStrictEqual } from 'node:util';

const EXCERPT = 60;

function textDifference(label, real, ours) {
  if (real === ours) return [];
  let at = 0;
  while (real[at] === ours[at]) at++;
  const around = (text) => JSON.stringify(text.slice(Math.max(0, at - EXCERPT), at + EXCERPT));
  return [`${label}, at offset ${at}\n  real: ${around(real)}\n  ours: ${around(ours)}`];
}

const valueDifference = (label, real, ours) =>
  isDeepStrictEqual(real, ours)
    ? []
    : [`${label}\n  real: ${JSON.stringify(real)}\n  ours: ${JSON.stringify(ours)}`];

const nameOf = ({ path, zone }) => `${path.replace('{{PROJECT}}/', '')} (${zone})`;

function sectionDifferences(real, ours) {
  const inOrder = valueDifference('The files sent', real.map(nameOf), ours.map(nameOf));
  if (inOrder.length > 0) return inOrder;
  return real.flatMap((each, index) => textDifference(nameOf(each), each.text, ours[index].text));
}

/** Where the output of `inspect --json` departs from what the real program sent, a message each. */
export function differences(real, { sections }) {
  const sent = sections.filter(({ path, zone }) => path && zone);
  const skills = sections.flatMap(({ entries = [] }) => entries.map(({ text }) => text));
  const notice = sections.find(({ title }) => title === 'Bootstrap Context Notice');
  return [
    ...sectionDifferences(real.sections, sent),
    ...textDifference('The skills', real.skills.join('\n'), skills.join('\n')),
    ...valueDifference('The truncation notice', real.truncationNotice, notice?.zone ?? null),
    ...real.accounting.flatMap(({ path, rawChars }) => {
      const budget = sections.find((section) => section.path === path)?.budget;
      return budget ? valueDifference(`The size of ${path}`, rawChars, budget.used) : [];
    }),
  ];
}
