import type { Analysis } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import type { Gap } from '@pplint/catalog';
import { walk } from '@pplint/grammar';
import { withoutLeadingColons } from '@pplint/grammar/names';
import { type Footprint, perhaps } from './footprint.ts';
import type { Reach } from './model.ts';

/** The files from which code could come to some file, whatever the conditions, and the names that they define. */
interface Upstream {
  readonly paths: ReadonlySet<string>;
  readonly names: readonly string[];
}

const ORDERING_USES: readonly string[] = ['defaults', 'override', 'test'];

/** Whether a name with `${…}` in it could be that one. Only what stands before and after the holes is compared. */
function couldBe(outline: string, name: string): boolean {
  const [first, last] = [outline.indexOf('${'), outline.lastIndexOf('}')];
  if (first === -1) return true;
  const fixed = outline.toLowerCase();
  return name.startsWith(withoutLeadingColons(fixed.slice(0, first))) && name.endsWith(fixed.slice(last + 1));
}

/** Judges whether what an evaluation could not follow may lead to a file. */
export class Doubts {
  /** By name, the files that use it. */
  readonly #users: () => ReadonlyMap<string, readonly { readonly path: string }[]>;
  readonly #exportedBy: (path: string) => ReadonlySet<string>;
  readonly #upstream: (path: string) => Upstream;
  readonly #analysis: Analysis;

  constructor(analysis: Analysis) {
    const { project } = analysis;
    const { inputs } = project;
    this.#analysis = analysis;
    this.#users = inputs.lazy(() => {
      const paths = [...project.mainManifests(), ...project.modules().flatMap((each) => project.manifestsOf(each))];
      const uses = paths.flatMap((path) => {
        const file = project.source(path);
        return (file ? analysis.references(file) : [])
          .filter(({ kind, use, computed }) => {
            const isOrdering = ORDERING_USES.includes(use) || (use === 'reference' && kind !== 'class');
            return !computed && !isOrdering && ['class', 'resourceType', 'function', 'dataType'].includes(kind);
          })
          .map(({ name }) => ({ name, path }));
      });
      return groupBy(uses, ({ name }) => name);
    });
    this.#upstream = inputs.memo((start) => {
      const paths = new Set([start]);
      const names: string[] = [];
      for (const path of paths) {
        for (const name of this.namesIn(path)) {
          names.push(name);
          for (const user of this.#users().get(name) ?? []) paths.add(user.path);
        }
      }
      return { paths, names };
    });
    this.#exportedBy = inputs.memo((path) => {
      const types = new Set<string>();
      const file = project.source(path);
      if (!file) return types;
      walk(file.tree, (node) => {
        if (node.type === 'Resource' && node.form === 'exported' && node.resourceType.type === 'Name')
          types.add(withoutLeadingColons(node.resourceType.value));
      });
      return types;
    });
  }

  /** What the manifest defines, or by its place should define. */
  namesIn(path: string): string[] {
    const { project } = this.#analysis;
    if (!path.endsWith('.pp')) return [];
    const names = [...project.definitionsIn(path).map(({ name }) => name), project.autoloadName(path)];
    return [...new Set(names)].filter((name) => name !== undefined);
  }

  /** For a manifest whose code the evaluation did not run. */
  about(path: string, { gaps, unfinished, code }: Footprint): Reach | undefined {
    if (unfinished) {
      const { paths } = this.#upstream(path);
      const isBroken = gaps.some(({ kind }) => kind === 'syntax');
      if (isBroken || [...code].some((each) => paths.has(each))) return perhaps(unfinished);
    }
    for (const gap of gaps) {
      const reason = this.#through(gap, path);
      if (reason) return perhaps(reason);
    }
    return undefined;
  }

  #through({ kind, subject }: Gap, path: string): string | undefined {
    const { project } = this.#analysis;
    switch (kind) {
      case 'name':
        return this.#upstream(path).names.some((name) => couldBe(subject, name))
          ? `declares by a computed name: ${subject}`
          : undefined;
      case 'function':
        return this.#mayLeadTo(subject, path) ? `calls ${subject}(), which may declare anything` : undefined;
      case 'exported':
        return this.#exportedBy(path).has(subject) || this.#upstream(path).names.includes(subject)
          ? `collects ${subject} from other nodes`
          : undefined;
      case 'absent':
        // Third-party modules use one another, but not the site's own.
        return project.isThirdParty(path) && project.moduleStatuses().has(subject.split('::', 1)[0]!)
          ? `uses ${subject}, which is not installed`
          : undefined;
      default:
        return undefined;
    }
  }

  /** Ruby that only adds resources can come to a defined type, but it has to name it. */
  #mayLeadTo(functionName: string, path: string): boolean {
    const { project } = this.#analysis;
    const inPuppet = project.findFunction(functionName);
    if (inPuppet.status === 'found') return this.#upstream(path).paths.has(inPuppet.value.file.path);
    const found = project.findRubyFunction(functionName);
    if (found.status !== 'found' || !found.value.location || found.value.effects.includesClasses) return true;
    const text = project.text(found.value.location.path)?.text ?? '';
    return this.#upstream(path).names.some((name) => text.includes(name));
  }
}
