// pplint's catalogs, from the source and in this process: the command line prints neither edges nor secrets.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { FACTS } from './site.mjs';

const ENTRY = `export { Linter } from '@pplint/linter';
export { diskHost } from '@pplint/project';
export { ruleSet } from '@pplint/rules';`;

/** The exports of a module with that text, at the root of this repository. */
export function load(contents) {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const outfile = `${root}node_modules/.cache/conformance-${process.pid}.cjs`;
  const stdin = { contents, resolveDir: root };
  const settings = { bundle: true, platform: 'node', mainFields: ['module', 'main'], logLevel: 'error' };
  buildSync({ ...settings, stdin, outfile, external: ['@ruby/prism', 'jiti'] });
  process.on('exit', () => fs.rmSync(outfile));
  return createRequire(import.meta.url)(outfile);
}

/** Gives the catalog of a node of the site. */
export async function openCatalogs(site) {
  const { Linter, diskHost, ruleSet } = load(ENTRY);
  const settings = { modulepath: [fs.realpathSync(`${site}/modules`)], enc: `${site}/enc`, facts: FACTS };
  const linter = new Linter({ host: diskHost, cwd: site, ruleSet, settings, noConfig: true });
  const { project, catalogs } = await linter.session(site);
  const [factSet] = project.entryPoints().realFacts.read(FACTS).sets.values();
  return (node) => catalogs.evaluate(catalogs.findEntryPoint(node), { factSet });
}
