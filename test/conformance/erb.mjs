// Compares pplint with Ruby on random ERB: chains of methods on the variables of test/cases/erb.json.
// Usage: node test/conformance/erb.mjs [COUNT] [SEED]. It needs Ruby.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { load } from './ours.mjs';

const [count = 20_000, seed = 1] = process.argv.slice(2).map(Number);
const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const { asPuppet, rendered, methodsOf } = load(`export * from './packages/catalog/src/test-support/templates.ts';
export { methodsOf } from './packages/catalog/src/ruby/method-names.ts';`);
const { variables } = JSON.parse(fs.readFileSync(inRepo('test/cases/erb.json'), 'utf8'));

/** Those that reach beyond the value, give another result each time, or may never end. */
const LEFT_OUT =
  /send|instance_|singleton|meta_|class_def|daemonize|display|extend|cycle|step|upto|downto|pow|sample|shuffle|permut|combin|lazy|_id|^hash$/;
const METHODS = [...methodsOf(undefined)].filter((name) => /^[a-z]/.test(name) && !LEFT_OUT.test(name));
const COMMON =
  'each map join sort keys values split to_s empty? first include? flatten compact select gsub fetch uniq sort_by';
const LITERALS = `'a' ',' 'port' 'a-z' '%05d' '' 0 1 2 -1 1.5 nil true /o/ /(l+)(o)/ /^/ :a [] ['a'] {'a'=>5} (0..1) (1..-1)`;
const BLOCKS = [
  '|x| x.to_s',
  '|a, b| "#{a}=#{b}"',
  '|x| x == 1',
  '|a, b| a.to_s <=> b.to_s',
  '|x| break x',
  '|a, (b, c)| [c]',
  '$1',
];

const among = (words) => fc.constantFrom(...(Array.isArray(words) ? words : words.split(' ')));
const variable = among(Object.keys(variables).map((name) => `@${name}`));
const argument = fc.oneof(among(LITERALS), among(LITERALS), variable);
const block = fc.option(among(BLOCKS), { freq: 2, nil: '' }).map((body) => body && ` { ${body} }`);
const call = fc.tuple(fc.oneof(among(METHODS), among(COMMON)), fc.array(argument, { maxLength: 2 }), block);
const step = fc.oneof(
  { weight: 4, arbitrary: call.map(([name, values, given]) => `.${name}(${values})${given}`) },
  fc.tuple(among('+ - * / % == < >= <=> =~ << & | []'), argument).map(([operator, value]) => `.${operator}(${value})`),
);
const template = fc
  .tuple(variable, fc.array(step, { minLength: 1, maxLength: 2 }))
  .map(([first, steps]) => `<%= (${first}${steps.join('')}).inspect %> <%= ${first}.inspect %>`);

const file = inRepo('node_modules/.cache/random-erb.json');
const cases = fc.sample(template, { numRuns: count, seed }).map((text) => ({ template: text }));
fs.writeFileSync(file, JSON.stringify({ variables, cases }));
execFileSync('ruby', ['-W0', inRepo('test/oracles/ruby-erb'), file], { env: { ...process.env, LANG: 'C.UTF-8' } });

const total = { right: 0, unknown: 0, wrong: 0, 'failure found': 0, 'failure missed': 0, 'false error': 0 };
for (const { template: text, text: expected, error } of JSON.parse(fs.readFileSync(file, 'utf8')).cases) {
  const used = Object.entries(variables).filter(([name]) => text.includes(`@${name}`));
  const { value, faults } = rendered(text, used.map(([name, data]) => `$${name} = ${asPuppet(data)}`).join(' '));
  const ofText = value === undefined ? 'unknown' : value === expected ? 'right' : 'wrong';
  const outcome = faults.length > 0 ? (error ? 'failure found' : 'false error') : error ? 'failure missed' : ofText;
  total[outcome]++;
  if (outcome === 'wrong' || outcome === 'false error')
    console.log(`${outcome}: ${text}\n  Ruby: ${expected}\n  pplint: ${faults[0]?.message ?? value}`);
}
console.log(total);
process.exitCode = total.wrong + total['false error'] > 0 ? 1 : 0;
