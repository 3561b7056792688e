// Runs the bundles from the code that V8 compiled at build time, which is quicker to start.
// Another release of V8 rejects that code and compiles them as usual.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

interface Bundle {
  readonly script: Script;
  readonly cacheFile: string;
  exports: unknown;
}

export const bundles = new Map<string, Bundle>();

function run(name: string): Bundle {
  const filename = join(__dirname, name);
  const cacheFile = filename.replace(/js$/, 'cache');
  const source = readFileSync(filename, 'latin1');
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const bundle = { script: new Script(source, { filename, cachedData }), cacheFile, exports: {} };
  const body = bundle.script.runInThisContext() as (...parameters: unknown[]) => void;
  body(bundle.exports, load, bundle, __dirname);
  bundles.set(name, bundle);
  return bundle;
}

const load = (name: string): unknown =>
  name.startsWith('./') ? (bundles.get(name) ?? run(name)).exports : module.require(name);

// Node's own compiled code is rejected once a flag changes, so what every run needs comes first.
void process.stdout;
load('node:os');
// Else each regular expression is compiled twice, which is most of what a short run does.
setFlagsFromString('--no-regexp-tier-up');
(load('./main.js') as typeof import('./main')).main();
