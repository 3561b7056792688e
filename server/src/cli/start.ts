// Runs the bundle from the code that V8 compiled at build time, which is quicker to start.
// Another release of V8 rejects that code and compiles the bundle as usual.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { Script } from 'node:vm';

const filename = path.join(__dirname, 'main.js');
export const cacheFile = path.join(__dirname, 'main.cache');

export const script = new Script(
  `(function (require, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`,
  {
    filename,
    cachedData: fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined,
  },
);
// Else each regular expression is compiled twice, which is most of what a short run does.
// It comes after the script, because V8 also rejects code that was compiled under other flags.
v8.setFlagsFromString('--no-regexp-tier-up');
(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
