import { encodingFault } from '../../base/files/encoding';
import type { Finding } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';

/** A file whose bytes are not the UTF-8 text that the harness takes them for. */
export function garbled({ assembly, harness }: ResolvedPrompt): Finding[] {
  return assembly.files.flatMap(({ path, title, source, status, role }): Finding[] => {
    // A skill in another encoding fails to load, and this is the cause to give for that.
    const matters = status !== 'not-loaded' || (role === 'listed' && source?.text.includes('\0'));
    const fault = source && matters && encodingFault(source);
    if (!fault) return [];
    const start = source.text.includes('\0') ? 0 : Math.max(0, source.text.indexOf('\uFFFD'));
    return [
      {
        code: 'garbled',
        severity: 'error',
        path,
        span: { start, end: Math.min(start + 1, source.text.length) },
        message: `${harness.name} reads ${title} as UTF-8, but ${fault}, so the model gets garbled text. Save it as UTF-8.`,
      },
    ];
  });
}
