// Builds dist/: the command line, the library entry points, their types, the schema and the licences.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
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

/** Names this build in the cache, so that no result outlives the code that gave it. */
function buildId() {
  const hash = createHash('sha256');
  const sources = glob.sync(['{grammar,rules,packages/*}/src/**', 'package{,-lock}.json']);
  for (const file of sources.sort()) hash.update(file).update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
fs.rmSync('dist', { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: { pplint: 'packages/cli/src/bin.ts', ...LIBRARIES },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  define: { BUILD_ID: JSON.stringify(buildId()) },
  metafile: true,
  logLevel: 'warning',
});

fs.copyFileSync('packages/linter/src/config/schema.json', 'dist/pplint.schema.json');
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(metafile));
writeDeclarations(Object.values(LIBRARIES));
