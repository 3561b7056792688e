import { byAlignment } from '../../analysis/captures/align';
import type { Assembly, SessionKind } from '../../model/assembly';
import type { CaptureSupport } from '../../model/capture';
import { NAME } from './locations';

/** A request splits its system prompt at a cache mark, well before the part that varies. */
const VARYING_PART = /\n+(?=<session_context>\n)/;

/** Only the system prompt is lined up. The task tool's schema and the messages stay as they are. */
export function capturesFor(assemble: (session: SessionKind) => Assembly): CaptureSupport {
  const { howTo, fit } = byAlignment(NAME, (session) => {
    const assembly = assemble(session);
    return { ...assembly, sections: assembly.sections.filter(({ message }) => !message) };
  });
  return {
    howTo,
    fit(captured, session) {
      const match = fit(
        { ...captured, blocks: captured.blocks.join('').split(VARYING_PART) },
        session,
      );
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
