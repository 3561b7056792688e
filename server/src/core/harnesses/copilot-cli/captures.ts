import { byAlignment } from '../../analysis/captures/align';
import type { Assembly, SessionKind } from '../../model/assembly';
import type { CaptureSupport } from '../../model/capture';
import { NAME } from './locations';

/** A request splits its system prompt at a cache mark, well before the part that varies. */
const VARYING_PART = '\n<session_context>\n';

/** Only the system prompt is lined up. The task tool's schema and the messages stay as they are. */
export function capturesFor(assemble: (session: SessionKind) => Assembly): CaptureSupport {
  const aligned = byAlignment(NAME, (session) => {
    const assembly = assemble(session);
    return { ...assembly, sections: assembly.sections.filter(({ message }) => !message) };
  });
  return {
    howTo: aligned.howTo,
    fit(captured, session) {
      const text = captured.blocks.join('');
      const at = text.lastIndexOf(VARYING_PART);
      const blocks =
        at < 0 ? ([text] as const) : ([text.slice(0, at), text.slice(at + 1)] as const);
      const match = aligned.fit({ ...captured, blocks }, session);
      if ('error' in match) return match;
      const apart = assemble(session).sections.filter(({ message }) => message);
      const withTodaysFiles = (): Assembly => {
        const filled = match.withTodaysFiles();
        const sections = [
          ...apart.filter(({ zone }) => zone === 'stable'),
          ...filled.sections,
          ...apart.filter(({ zone }) => zone !== 'stable'),
        ];
        return { ...filled, sections };
      };
      return { ...match, withTodaysFiles };
    },
  };
}
