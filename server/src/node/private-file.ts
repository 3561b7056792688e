import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** For the user's eyes alone. It is renamed into place, so that no reader sees half of it. */
export function writePrivateFile(file: string, content: string | Buffer, mode = 0o600): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(draft, content, { mode });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
