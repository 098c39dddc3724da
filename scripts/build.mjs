// Builds dist/: the command line, the library entry points, their types, the schema and the licences.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import glob from 'fast-glob';
import { writeDeclarations } from './declarations.mjs';
import { licenceNotices } from './licences.mjs';

/** Each has an entry under `exports` in package.json. */
const LIBRARIES = {
  index: 'packages/api/src/index.ts',
  prettier: 'packages/formatter/src/prettier-plugin.ts',
};

const PRISM = '@ruby/prism/src/parsePrism.js';
const PRISM_WASM = '@ruby/prism/src/prism.wasm';

/** Names this build in the cache, so that no result outlives the code that gave it. */
function buildId() {
  const hash = createHash('sha256');
  const sources = glob.sync(['{grammar,rules,packages/*}/src/**', 'package{,-lock}.json']);
  for (const file of sources.sort()) hash.update(file).update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

/** esbuild leaves other characters in regexes and comments. */
function escapeToAscii(file) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}

function saveBytecode() {
  const cache = path.resolve('dist/cache');
  execFileSync(process.execPath, [path.resolve('dist/warm-up.js')], {
    cwd: 'examples/control-repo',
    env: { PPLINT_CACHE_DIR: cache },
    stdio: 'pipe',
  });
  for (const used of [cache, 'dist/warm-up.js']) fs.rmSync(used, { recursive: true, force: true });
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
fs.rmSync('dist', { recursive: true, force: true });

const common = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  alias: {
    'jiti/static': './jiti.cjs',
    undici: './undici.cjs',
    tar: './tar.cjs',
    [PRISM]: './prism.cjs',
    [PRISM_WASM]: './prism.wasm',
  },
  external: ['./jiti.cjs', './undici.cjs', './tar.cjs', './prism.cjs', './prism.wasm'],
  define: { BUILD_ID: JSON.stringify(buildId()) },
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

const results = await Promise.all([
  // program.ts says why the command line is one script, and calls the function that this makes of it.
  build({
    ...common,
    entryPoints: { cli: 'packages/cli/src/main.ts' },
    format: 'cjs',
    banner: { js: "(function (module, require) {'use strict';" },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
  }),
  build({
    ...common,
    entryPoints: { pplint: 'packages/cli/src/bin.ts', 'warm-up': 'packages/cli/src/warm-up.ts' },
    format: 'cjs',
    // So that an old Node gets as far as being told that it is too old.
    target: 'node8',
  }),
  // Large, and needed only for custom rules, for installs and for ERB.
  build({
    ...common,
    entryPoints: { jiti: 'jiti/static', undici: 'undici', tar: 'tar', prism: PRISM },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    alias: {},
  }),
  build({
    ...common,
    entryPoints: LIBRARIES,
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    splitting: true,
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  }),
]);

fs.copyFileSync(fileURLToPath(import.meta.resolve(PRISM_WASM)), 'dist/prism.wasm');
fs.copyFileSync('packages/linter/src/config/schema.json', 'dist/pplint.schema.json');
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(results.map(({ metafile }) => metafile)));
writeDeclarations(Object.values(LIBRARIES));
// Node starts a script sooner than a module.
fs.writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs' }));
fs.writeFileSync('dist/types/package.json', JSON.stringify({ type: 'module' }));
escapeToAscii('dist/cli.js');
saveBytecode();
