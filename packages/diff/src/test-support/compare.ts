import { Analysis } from '@pplint/analysis';
import { Inputs, MemoryHost, Workspace } from '@pplint/project';
import { Comparison, Side, summarize } from '../index.ts';

type Files = Record<string, string | undefined>;

export function analysisOf(files: Files) {
  const all = Object.entries({ 'environment.conf': 'modulepath = site:modules\n', ...files });
  const texts = all.flatMap(([path, text]) => (text === undefined ? [] : [[`/repo/${path}`, text]]));
  return new Analysis(new Workspace(new Inputs(new MemoryHost(Object.fromEntries(texts)))).projectOf('/repo'));
}

/** A control repo in memory, beside the same with some files replaced, or with `undefined` deleted. */
export function diffOf(files: Files, edits: Files, options = {}) {
  const changed = Object.keys(edits).flatMap((path) => (edits[path] === files[path] ? [] : `/repo/${path}`));
  const sides = { base: new Side(analysisOf(files)), head: new Side(analysisOf({ ...files, ...edits })) };
  const comparison = new Comparison(sides, { changed, ...options });
  return summarize(
    comparison,
    comparison.pairs().map((pair) => ({ ...pair, ...(comparison.recall(pair) ?? comparison.compare(pair)) })),
  );
}

/** With one text replaced by another in every file. */
export function diffAfter(files: Files, from: string, to: string, options = {}) {
  const edited = Object.entries(files).filter(([, text]) => text?.includes(from));
  if (edited.length === 0) throw new Error(`no file has ${from}`);
  return diffOf(
    files,
    Object.fromEntries(edited.map(([path, text]) => [path, text!.replaceAll(from, () => to)])),
    options,
  );
}

const SIGNS = { add: '+', remove: '-', change: '~' };

/** Such as `~ File['/a'] mode`, with a `?` after the sign where there is a doubt. */
export const briefly = ({ changes }) =>
  changes.map(({ action, doubt, reference, attributes }) =>
    [
      SIGNS[action] + (doubt ? '?' : ''),
      reference,
      ...(action === 'change' ? attributes.map((it) => it.name) : []),
    ].join(' '),
  );

/** The one node `a.example.com`, which has this code in the class `m`. */
export const siteWith = (code: string, files: Files = {}) => ({
  'manifests/site.pp': "node 'a.example.com' { include m }",
  'site/m/manifests/init.pp': code.startsWith('class m') ? code : `class m {\n${code}\n}`,
  ...files,
});

/** One that pplint cannot run. */
export const rubyFunction = (name: string, body = 'Socket.gethostbyname(args.join)') =>
  `Puppet::Functions.create_function(:'m::${name}') do\n  def ${name}(*args)\n    ${body}\n  end\nend\n`;

export const HIERA = `version: 5
hierarchy:
  - name: all
    lookup_key: eyaml_lookup_key
    paths: ['nodes/%{trusted.certname}.yaml', 'os/%{facts.os.family}.yaml', common.yaml]
`;
