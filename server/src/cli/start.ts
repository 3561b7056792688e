// Runs the bundle from the code that V8 compiled at build time, which halves the time to start.
// Another release of V8 rejects that code and compiles the bundle as usual.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

const filename = path.join(__dirname, 'main.js');
export const cacheFile = path.join(__dirname, 'main.cache');

export const script = new Script(`(function (require) {${fs.readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined,
});
(script.runInThisContext() as (load: NodeJS.Require) => void)(require);
