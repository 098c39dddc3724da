// Packs the extension, with the built server from the root's dist/, into pplint.vsix.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { parse } from 'yaml';
import { licenceNotices } from '../../scripts/licences.mjs';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/syntaxes', { recursive: true });

for (const name of readdirSync('syntaxes').filter((file) => file.endsWith('.yaml'))) {
  const grammar = parse(readFileSync(`syntaxes/${name}`, 'utf8'));
  writeFileSync(`dist/syntaxes/${name.replace('.yaml', '.json')}`, JSON.stringify(grammar));
}

// The command line alone: the libraries and their types are for other programs.
for (const name of [
  'package.json',
  'pplint.js',
  'cli.js',
  'prism.cjs',
  'prism.wasm',
  'jiti.cjs',
  'tar.cjs',
  'undici.cjs',
  'pplint.schema.json',
  'THIRD-PARTY-NOTICES.txt',
]) {
  cpSync(`../../dist/${name}`, `dist/server/${name}`);
}
cpSync('../../LICENSE', 'LICENSE');

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ['src/extension.ts'],
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  metafile: true,
  logLevel: 'warning',
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices([metafile]));

await createVSIX({
  packagePath: '../../pplint.vsix',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
