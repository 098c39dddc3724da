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
export function* mutations(sample, pieces, count) {
  let state = 1;
  const random = (limit) => (state = (state * 48271) % 2147483647) % limit;
  for (let round = 0; round < count; round++) {
    let text = sample;
    for (let edits = 1 + random(4); edits > 0; edits--) {
      const at = random(text.length + 1);
      text = text.slice(0, at) + pieces[random(pieces.length)] + text.slice(at + random(4) * random(4));
    }
    yield text;
  }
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
