import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { inspectFiles } from '../support/workspace.mjs';
import { expectEveryFigure, expectNavigable, expectTraced } from './invariants.mjs';
import { userConfig, files, SEEDED } from './workspaces.mjs';

const holds = (check) =>
  fc.assert(
    fc.property(files, userConfig, (texts, chosen) => check(inspectFiles(texts, chosen))),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('no limit is ever exceeded', () => {
  holds((inspection) => {
    const { bootstrapMaxChars, bootstrapTotalMaxChars } = inspection.userConfig.options;
    const sent = reportOf(inspection).sections.filter(({ path, text }) => path && text);
    expect(sent.map(({ text }) => text).join('').length).toBeLessThanOrEqual(
      bootstrapTotalMaxChars,
    );
    for (const { text, status } of sent) {
      if (status !== 'missing') expect(text.length).toBeLessThanOrEqual(bootstrapMaxChars);
    }
  });
});

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));
