// What Ruby's classes and modules offer, by their name and the method's.
import { createHash } from 'node:crypto';
import { types } from '@pplint/analysis';
import { BUDGETS } from '../../budgets.ts';
import type { Compute } from '../../values/derive.ts';
import { PRETTY, toJson } from '../../values/json.ts';
import { escapePattern } from '../../values/patterns.ts';
import { shellEscape } from '../../values/shell.ts';
import { basename, dirname, extname } from '../../values/text.ts';
import { type Computed, EMPTY_HASH, flatten, List, Regex, UNSURE, type Value } from '../../values/value.ts';
import { isInstance } from '../compare.ts';
import { type Constant, Mutable } from '../objects.ts';
import { LAST_MATCH, type Method, type Methods } from '../run.ts';
import { callFunction } from '../scope.ts';
import { hashOf, hashOfPairs, yielded } from './enumerable.ts';
import { forJson } from './objects.ts';
import { applyTo, predicate } from './support.ts';

const ofValues =
  (compute: Compute, type = types.string()): Method<Constant> =>
  (run, self, { name, values, block }) =>
    block ? UNSURE : applyTo(run, `${self.name}.${name}`, compute, values, type);

const ofText = (compute: (text: string) => Computed): Method<Constant> =>
  ofValues((text, ...more) => (typeof text === 'string' && more.length === 0 ? compute(text) : UNSURE));

/** The same as a method of its argument. */
const asMethod =
  (method: string): Method<Constant> =>
  (run, _, message) =>
    message.given.length === 1 ? run.send(message, message.given[0], method) : UNSURE;

const digest = (algorithm: string): Method<Constant> =>
  ofText((text) => createHash(algorithm).update(text).digest('hex'));

const base64 = (text: string): string => Buffer.from(text).toString('base64');

function joinPath(...parts: Value[]): Computed {
  const names = flatten(parts);
  if (!names.every((name) => typeof name === 'string') || names.length === 0) return UNSURE;
  return names.reduce((path, name) =>
    name.startsWith('/') ? path.replace(/\/+$/, '') + name : path.endsWith('/') ? path + name : `${path}/${name}`,
  );
}

const newHash: Method<Constant> = (run, _, { given, block }) => {
  if (given.length === 0 && !block) return EMPTY_HASH;
  if (!run.effects.mutates) return UNSURE;
  const hash = new Mutable(EMPTY_HASH);
  hash.fallback = (key) => (block ? block.call(hash, key) : given[0]);
  return hash;
};

const newArray: Method<Constant> = (run, _, { values: [size = 0], given, block }) => {
  if (typeof size !== 'number' || size < 0 || size > BUDGETS.items) return UNSURE;
  const items = Array.from({ length: size }, () => given[1]);
  return new List(block ? yielded(run, items, (_item, index) => block.call(index)) : items);
};

export const MODULES: Methods<Constant> = {
  'Puppet.debug Puppet.info Puppet.notice Puppet.warning Puppet.err': () => undefined,
  'Puppet::Util::Package.versioncmp': (run, _, message) => callFunction(run, message, 'versioncmp', message.values),
  'Hash.new': newHash,
  'Hash.[]'(run, _, { values, given }) {
    if (values.length === 1) return values[0] instanceof List ? hashOfPairs(run, values[0].items) : UNSURE;
    const pairs = given.flatMap((key, index) => (index % 2 === 0 ? [[key, given[index + 1]]] : []));
    return given.length % 2 === 0 ? hashOf(run, pairs) : UNSURE;
  },
  'Array.new': newArray,
  'String.new': (_, _self, { values }) => (values.length < 2 ? (values[0] ?? '') : UNSURE),
  'Regexp.new': ofValues(
    (source, ...more) => (typeof source === 'string' && more.length === 0 ? new Regex(source) : UNSURE),
    { kind: 'regexp' },
  ),
  'Regexp.escape Regexp.quote': ofText(escapePattern),
  'Regexp.last_match'(run, _, message) {
    const match = run.instance.read(run.frame, LAST_MATCH);
    return message.values.length === 0 || match === undefined ? match : run.send(message, match, '[]', message.values);
  },
  'JSON.generate JSON.dump': asMethod('to_json'),
  'JSON.pretty_generate': (run, _, { values }) =>
    values.length === 1
      ? applyTo(
          run,
          'JSON.pretty_generate',
          (value) => toJson(value, PRETTY),
          [forJson(run, values[0])],
          types.string(),
        )
      : UNSURE,
  'YAML.dump Psych.dump': asMethod('to_yaml'),
  'File.basename': ofValues((path, ending = '') =>
    typeof path === 'string' && typeof ending === 'string' ? basename(path, ending) : UNSURE,
  ),
  'File.dirname': ofText(dirname),
  'File.extname': ofText(extname),
  'File.join': ofValues(joinPath),
  'Shellwords.escape Shellwords.shellescape': ofText(shellEscape),
  'Shellwords.join Shellwords.shelljoin': asMethod('shelljoin'),
  'Base64.strict_encode64': ofText(base64),
  'Base64.encode64': ofText((text) => base64(text).replaceAll(/.{1,60}/g, '$&\n')),
  'Digest::MD5.hexdigest': digest('md5'),
  'Digest::SHA1.hexdigest': digest('sha1'),
  'Digest::SHA256.hexdigest': digest('sha256'),
  'Digest::SHA512.hexdigest': digest('sha512'),
};

const isError = (name: string): boolean => /(?:Error|Exception)$/.test(name);

/** What any class has. */
export const CLASS: Methods<Constant> = {
  '===': predicate((run, { name }, { values: [value] }) => isInstance(run, value, name)),
  name: (_, { name }) => name,
  // An error is only ever raised, so its message stands for it.
  new: (_, { name }, { values }) => (isError(name) ? (values[0] ?? name) : UNSURE),
};

const KNOWN = new Set(Object.keys(MODULES).flatMap((names) => names.split(' ').map((name) => name.split('.')[0])));

/** Any other constant may be a value, and is unknown. */
export const isKnownModule = (name: string): boolean => KNOWN.has(name) || isError(name);
