// The modules that `.fixtures.yml` and `bolt-project.yaml` list.
import type { Files } from '../files.ts';
import { joinPath } from '../paths.ts';
import type { DataNode } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import type { Origin } from './model.ts';
import { splitModuleName } from './names.ts';
import { isForgeVersion } from './versions.ts';

interface YamlList {
  readonly modules: readonly { readonly name: string; readonly origin: Origin }[];
  readonly forge: string | undefined;
}

/** A ref such as `1.10` is a number to YAML, and only the text has all its digits. */
type TextOf = (node: DataNode | undefined) => string | undefined;
const textsOf =
  (text: string): TextOf =>
  (node) =>
    node?.kind === 'scalar' && typeof node.value === 'number' ? text.slice(node.start, node.end) : stringOf(node);

/** A dependency as `metadata.json` has it. */
export function forgeOrigin(title: string, range = '*'): Origin {
  const { owner, name } = splitModuleName(title);
  if (!owner) return { kind: 'unknown', why: `its name on the Forge needs an owner, as in OWNER-${name}` };
  const version = range.replace(/^=\s*/, '');
  const slug = `${owner}-${name}`;
  return isForgeVersion(version) ? { kind: 'release', slug, version } : { kind: 'range', slug, range };
}

function readFixtures(root: DataNode | undefined, textOf: TextOf): YamlList {
  let forge: string | undefined;
  const modules = ['forge_modules', 'repositories'].flatMap((section) =>
    [...entriesOf(fieldOf(fieldOf(root, 'fixtures'), section)).values()].flatMap(({ name, value }) => {
      const field = (key: string): string | undefined =>
        textOf(fieldOf(value, key) ?? fieldOf(fieldOf(fieldOf(root, 'defaults'), section), key));
      const repo = stringOf(value) ?? field('repo');
      const ref = field('ref') ?? field('tag');
      if (repo === undefined) return [];
      forge ??= /--module_repository[= ]+['"]?([^\s'"]+)/.exec(field('flags') ?? '')?.[1];
      const url = repo.replace('#{source_dir}', '.');
      const scm = field('scm') ?? 'git';
      const originOf = (): Origin => {
        if (url.includes('#{')) return { kind: 'unknown', why: 'its address has Ruby that pplint does not run' };
        if (section === 'forge_modules') return forgeOrigin(repo, ref);
        if (scm !== 'git') return { kind: 'unknown', why: `pplint does not install from ${scm}` };
        // The ref is taken in a clone, where branches go by the remote's name.
        const refs = [ref?.replace(/^origin\//, '') ?? field('branch') ?? 'HEAD'];
        return { kind: 'git', url, refs, subdirectory: field('subdir') };
      };
      return { name, origin: originOf() };
    }),
  );
  return { modules, forge };
}

function readBoltModules(root: DataNode | undefined, textOf: TextOf): YamlList {
  const modules = itemsOf(fieldOf(root, 'modules')).flatMap((item) => {
    const url = stringOf(fieldOf(item, 'git'));
    const title =
      stringOf(item) ?? stringOf(fieldOf(item, 'name')) ?? /([\w-]+?)(?:\.git)?$/.exec(url?.slice(-200) ?? '')?.[1];
    if (title === undefined) return [];
    const origin: Origin = url
      ? { kind: 'git', url, refs: [textOf(fieldOf(item, 'ref')) ?? 'HEAD'] }
      : forgeOrigin(title, textOf(fieldOf(item, 'version_requirement')));
    return { name: splitModuleName(title).name.toLowerCase(), origin };
  });
  return { modules, forge: stringOf(fieldOf(fieldOf(fieldOf(root, 'module-install'), 'forge'), 'baseurl')) };
}

/** One that does not exist is empty. */
export function yamlListsIn(files: Files, directory: string): (YamlList & { readonly path: string })[] {
  const fixtures = ['.fixtures.yml', '.fixtures.yaml'].find((name) => files.inputs.kind(joinPath(directory, name)));
  return Object.entries({ 'bolt-project.yaml': readBoltModules, [fixtures ?? '.fixtures.yml']: readFixtures }).map(
    ([name, read]) => {
      const path = joinPath(directory, name);
      return { path, ...read(files.data(path)?.root, textsOf(files.text(path)?.text ?? '')) };
    },
  );
}
