import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import { isBlank } from '../text/lines';
import { textAt } from '../text/spans';
import { firstLine } from './describe';

/** A file that the user probably thinks is sent. Text that the harness filters out is only faded. */
export function notLoaded({ host, workspace, startedIn, assembly }: Subject): Finding[] {
  return assembly.files.flatMap((file): Finding[] => {
    const { path, title, exclusion, source } = file;
    if (exclusion?.isFault) {
      const span = exclusion.span?.end ? exclusion.span : firstLine(file);
      const message = `${title} is not loaded: ${exclusion.reason}.`;
      // On the way down to a subfolder, docs/agents.md may well be just a page.
      const mayBeMeant =
        startedIn && exclusion.properName && host.path.dirname(path) !== workspace.folder;
      return [
        {
          code: 'not-loaded',
          severity: mayBeMeant ? 'information' : 'warning',
          path,
          span,
          message,
        },
      ];
    }
    return file.omissions.flatMap(({ span, detail }): Finding[] =>
      detail && source && !isBlank(textAt(source.text, span))
        ? [
            {
              code: 'not-loaded',
              severity: 'hint',
              path,
              span,
              faded: [span],
              message: detail,
              match: 'filtered',
            },
          ]
        : [],
    );
  });
}
