// Compares pplint's catalogs with those that Puppet compiles for real classes, with the same facts.
// Usage: unshare -n node test/conformance/run.mjs MODULES [COUNT] [--answers DIR] [--causes] [--list MEASURE] [--class NAME]
// MODULES is a modulepath entry, such as the one that test/oracles/corpus unpacks. RUBYLIB picks another Puppet.
//   --answers  keeps Puppet's answers there, so that the next run needs no Puppet. Use one folder for each release
//   --causes   ranks the causes of what is unknown
//   --list     prints all that is unknown of one measure, such as `templates`
//   --class    compares only that one
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compare } from './compare.mjs';
import { openCatalogs } from './ours.mjs';
import { classNames, compiled, createSite } from './site.mjs';

/** The share that must be right, in percent. Nothing may be wrong. */
const BARS = { resources: 99, values: 99, 'class parameters': 99, templates: 90, edges: 95, 'automatic edges': 95 };

const text = { type: 'string' };
const options = { answers: text, list: text, class: text, causes: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [modules, count = '120'] = positionals;
if (!modules)
  throw new Error('usage: run.mjs MODULES [COUNT] [--answers DIR] [--causes] [--list MEASURE] [--class NAME]');
const site = createSite();
fs.symlinkSync(path.resolve(modules), `${site}/modules`);

const results = [];
for (const result of compiled(site, classNames(modules), { batchSize: 20, detail: 'catalog', answers: values.answers }))
  if (result.ok && results.push(result) === Number(count)) break;

const catalogOf = await openCatalogs(site);
const tallies = Object.fromEntries(Object.keys(BARS).map((measure) => [measure, { right: 0, unknown: 0, wrong: 0 }]));
const causes = new Map();
for (const { name, node, catalog } of results) {
  if (values.class && values.class !== name) continue;
  for (const { measure, verdict, what, cause } of compare(catalog, catalogOf(node))) {
    tallies[measure][verdict]++;
    if (verdict === 'wrong') console.log(`${name}: WRONG ${what}`);
    if (verdict !== 'unknown') continue;
    if (measure === values.list) console.log(`${name}: unknown ${what}`);
    const key = `${measure}: ${cause}`;
    causes.set(key, { times: (causes.get(key)?.times ?? 0) + 1, example: name });
  }
}

if (values.causes) {
  const ranked = [...causes].sort(([, a], [, b]) => b.times - a.times);
  for (const [cause, { times, example }] of ranked.slice(0, 80))
    console.log(`${String(times).padStart(6)}  ${cause}, as in ${example}`);
}
for (const [measure, tally] of Object.entries(tallies)) {
  const share = (100 * tally.right) / (tally.right + tally.unknown + tally.wrong);
  Object.assign(tally, { '% right': Math.floor(10 * share) / 10, bar: BARS[measure] });
  if (tally.wrong > 0 || share < BARS[measure]) process.exitCode = 1;
}
console.log(`${results.length} classes`);
console.table(tallies);
