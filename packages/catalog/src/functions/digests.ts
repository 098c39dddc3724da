// Digests and base64, and the numbers that are drawn from a digest.
import type * as Crypto from 'node:crypto';
import { isUtf8 } from 'node:buffer';
import type * as Zlib from 'node:zlib';
import { type PuppetType, types } from '@pplint/analysis';
import { factAt } from '../body/items.ts';
import { readByName } from '../body/variables.ts';
import { applyPure, type Compute } from '../values/derive.ts';
import { randomFrom } from '../values/random.ts';
import { downcase } from '../values/text.ts';
import { List, Sensitive, sure, UNSURE, type Value } from '../values/value.ts';
import { asCount, asInteger, asText, onItems, printed } from './arguments.ts';
import { legacy, type Model, type Models, pure } from './call.ts';
import { majorOfStdlib } from './declaring.ts';
import { joinKnown } from './strings.ts';

const STRING = types.string();
const DIGITS = '0123456789';
const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** Each character of a random text costs a digest. */
const LONGEST_RANDOM = 1024;
const STEPS_PER_DRAW = 50;
const DNS_NAMESPACE = '6ba7b8109dad11d180b400c04fd430c8';

// Loaded here, since most runs have no use for them.
const digestOf = (algorithm: string, data: string | Buffer): string =>
  (require('node:crypto') as typeof Crypto).hash(algorithm, data);
const crc32 = (text: string): string => (require('node:zlib') as typeof Zlib).crc32(text).toString(16);

const digest = (algorithm: string): Model => legacy((text) => digestOf(algorithm, asText(text)), STRING);
const plainText = (value: Value): string => printed(value instanceof Sensitive ? value.value : value);

function base64(action: Value, given: Value, method: Value = 'default'): string | typeof UNSURE {
  const text = asText(given);
  if (method !== 'default' && method !== 'strict' && method !== 'urlsafe') return UNSURE;
  if (action === 'encode') {
    const encoded = Buffer.from(text).toString('base64');
    if (method === 'urlsafe') return encoded.replaceAll('+', '-').replaceAll('/', '_');
    return method === 'strict' ? encoded : encoded.replace(/.{1,60}/g, '$&\n');
  }
  const isWellFormed = (method === 'urlsafe' ? /^[\w+/-]*=*$/ : /^[a-z\d+/\s]*(?:=[=\s]*)?$/i).test(text);
  const bytes = Buffer.from(text, 'base64');
  return action === 'decode' && isWellFormed && isUtf8(bytes) ? bytes.toString() : UNSURE;
}

function uuidOf(name: Value): string {
  const hex = digestOf('sha1', Buffer.concat([Buffer.from(DNS_NAMESPACE, 'hex'), Buffer.from(asText(name))]));
  const variant = (8 + (parseInt(hex[16]!, 16) % 4)).toString(16);
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, `$1-$2-5$3-${variant}$4-$5`);
}

const within = (number: number, most: number): number => sure(number >= 1 && number <= most ? number : undefined);

/** A number below the limit, which the seeds settle. */
const draw = (limit: number, ...seeds: Value[]): number =>
  randomFrom(digestOf('md5', joinKnown(new List(seeds), ':')))(within(limit, 2 ** 32));

function randomText(length: Value, characters: string, choose: (limit: number, index: number) => number): string {
  const all = [...characters];
  const count = within(asCount(length), LONGEST_RANDOM);
  return Array.from({ length: count }, (_, at) => all[choose(all.length, at)]).join('');
}

/** A function whose first, hidden argument is the node's name. */
const ofNode = (compute: Compute, type?: PuppetType): Model => ({
  call(frame, { name, values }) {
    const readsLegacyFact = name === 'fqdn_rotate' && majorOfStdlib(frame) < 9;
    const fqdn = readsLegacyFact ? readByName(frame, '::fqdn') : factAt(frame, 'networking', 'fqdn');
    if (typeof fqdn !== 'string') return frame.unknown(type);
    const result = applyPure(frame, name, compute, [fqdn, ...values], type);
    frame.spend(STEPS_PER_DRAW * (typeof result === 'string' ? result.length : 1));
    return result;
  },
});

export const digestFunctions = (): Models => ({
  md5: digest('md5'),
  sha1: digest('sha1'),
  sha256: digest('sha256'),
  'stdlib::sha256': pure((value) => digestOf('sha256', plainText(value)), STRING),
  crc32: pure((value) => crc32(plainText(value)), STRING),
  base64: legacy(base64, STRING),
  fqdn_uuid: legacy(uuidOf, STRING),
  fqdn_rand: ofNode((fqdn, max, seed, ...[isFolded, ...more]) => {
    // Puppet passes undef as an empty text, which is true.
    if (more.length > 0 || (isFolded === undefined && fqdn !== downcase(asText(fqdn)))) return UNSURE;
    return draw(asCount(max), isFolded === false ? fqdn : downcase(asText(fqdn)), asCount(max), seed);
  }, types.integer()),
  fqdn_rand_string: ofNode(
    (fqdn, length, characters, ...seeds) =>
      randomText(length, printed(characters) || DIGITS + UPPER + downcase(UPPER), (limit, at) =>
        draw(limit, fqdn, limit, ...seeds, at + 1),
      ),
    STRING,
  ),
  fqdn_rotate: ofNode((fqdn, value, ...seeds) =>
    onItems(value, (items) => {
      const offset = items.length > 1 ? draw(items.length, fqdn, new List(seeds)) : 0;
      return [...items.slice(offset), ...items.slice(0, offset)];
    }),
  ),
  seeded_rand: pure((max, seed) => draw(asCount(max), asText(seed)), types.integer()),
  seeded_rand_string: pure(
    (length, seed, characters = DIGITS + downcase(UPPER) + UPPER) =>
      randomText(asInteger(length), asText(characters), randomFrom(digestOf('sha256', asText(seed)))),
    STRING,
  ),
});
