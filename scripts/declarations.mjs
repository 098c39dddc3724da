// Writes type declarations that resolve with nothing but pplint installed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const require = createRequire(import.meta.url);
const EMITTED = 'dist/emitted';
const TYPES = 'dist/types';
const SPECIFIER = /(?<=\bfrom |\bimport\(|^import )(['"])([^'"\n]+)\1/gm;

const declarationOf = (source) => source.replace(/\.ts$/, '.d.ts');

/** The source file that an import names, unless it is in another package. */
function sourceOf(specifier, importer) {
  if (specifier.startsWith('.')) return path.join(path.dirname(importer), specifier);
  return specifier.startsWith('@pplint/') ? path.relative('.', require.resolve(specifier)) : undefined;
}

/** Keeps the files that the entry points reach, with each workspace import turned into a relative one. */
export function writeDeclarations(entryPoints) {
  const tsc = path.join(path.dirname(require.resolve('typescript/package.json')), 'bin/tsc');
  const flags = [
    '--noEmit',
    'false',
    '--noCheck',
    '--declaration',
    '--emitDeclarationOnly',
    '--stripInternal',
    '--rootDir',
    '.',
  ];
  execFileSync(process.execPath, [tsc, ...flags, '--outDir', EMITTED], { stdio: ['ignore', 2, 2] });

  const reached = new Set(entryPoints.map((source) => path.normalize(source)));
  for (const source of reached) {
    const text = fs
      .readFileSync(path.join(EMITTED, declarationOf(source)), 'utf8')
      .replace(SPECIFIER, (literal, _, specifier) => {
        const imported = sourceOf(specifier, source);
        if (!imported || !fs.existsSync(path.join(EMITTED, declarationOf(imported)))) return literal;
        reached.add(imported);
        const relative = path.relative(path.dirname(source), imported).replaceAll(path.sep, '/');
        return `'${relative.replace(/^(?!\.)/, './').replace(/\.ts$/, '.js')}'`;
      });
    fs.mkdirSync(path.join(TYPES, path.dirname(source)), { recursive: true });
    fs.writeFileSync(path.join(TYPES, declarationOf(source)), text);
  }
  fs.rmSync(EMITTED, { recursive: true });
}
