import fc from 'fast-check';
import { Inputs, MemoryHost, Workspace } from '../index.ts';

/** The project of one path among files held in memory below `/repo`. */
export function open(files, path = '', options = {}) {
  const host = new MemoryHost(Object.fromEntries(Object.entries(files).map(([name, text]) => [`/repo/${name}`, text])));
  const project = new Workspace(new Inputs(host), options).projectOf(`/repo${path && `/${path}`}`);
  return Object.assign(project, { host });
}

export const short = (path) => path.replace(/^\/repo\/?/, '');

/** A whole site, with nothing in it. */
export const SITE = { 'manifests/site.pp': 'node default { }' };

/** The same texts on every run: the sample with pieces cut out and dropped in. */
export function mutations(sample, pieces, count) {
  const edit = fc.record({ at: fc.nat(sample.length), piece: fc.constantFrom(...pieces), cut: fc.nat(9) });
  const edited = (text, { at, piece, cut }) => text.slice(0, at) + piece + text.slice(at + cut);
  return fc
    .sample(fc.array(edit, { minLength: 1, maxLength: 4 }), { seed: 1, numRuns: count, unbiased: true })
    .map((edits) => edits.reduce(edited, sample));
}

export const RUBY_PIECES = [
  '',
  '"',
  "'",
  '#{',
  '}',
  '{',
  '(',
  ')',
  '[',
  '/',
  '%w[',
  '%',
  '<<-A',
  '\n',
  '\r\n',
  ' do ',
  ' end ',
  ',',
  '=>',
  ':',
  '\\',
  '=begin\n',
  '?',
  '|',
  'é',
  ' def ',
  '*',
];
