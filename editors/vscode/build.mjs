// Packs the extension, with the built server from the root's dist/, into pplint.vsix.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { parse } from 'yaml';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/syntaxes', { recursive: true });

for (const name of readdirSync('syntaxes').filter((file) => file.endsWith('.yaml'))) {
  const grammar = parse(readFileSync(`syntaxes/${name}`, 'utf8'));
  writeFileSync(`dist/syntaxes/${name.replace('.yaml', '.json')}`, JSON.stringify(grammar));
}

// Laid out as the npm package is, so that the server finds its own files in the same places.
cpSync('../../dist', 'dist/server/dist', { recursive: true });
cpSync('../../package.json', 'dist/server/package.json');
cpSync('../../packages/linter/src/config/pplint.schema.json', 'dist/pplint.schema.json');
cpSync('../../LICENSE', 'LICENSE');

await build({
  entryPoints: ['src/extension.ts'],
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  logLevel: 'warning',
});

await createVSIX({
  packagePath: '../../pplint.vsix',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
