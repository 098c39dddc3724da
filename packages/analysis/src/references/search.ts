import { escapeRegex } from '@pplint/base/escaping';
import { joinPath, type Project } from '@pplint/project';
import type { Entity, Reference, ReferenceIn } from '../model.ts';
import type { VariableResolver } from '../variables/resolver.ts';
import { referencesOf } from './collect.ts';

const isType = ({ kind }: Entity): boolean => kind === 'resourceType' || kind === 'dataType';
const withoutEpp = (name: string): string => name.replace(/\.epp$/, '');

function isSame(a: Entity | undefined, b: Entity | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.kind === 'template' && b.kind === 'template') return withoutEpp(a.name) === withoutEpp(b.name);
  // A bare `File` is written like a data type.
  return (a.kind === b.kind || (isType(a) && isType(b))) && a.name === b.name && isSame(a.owner, b.owner);
}

/** Finds the uses of a name in the whole project. It parses only the files whose text could hold one. */
export class ReferenceSearch {
  /** Every manifest and EPP template that Puppet can load. */
  readonly paths: () => readonly string[];
  readonly #project: Project;
  readonly #variables: VariableResolver;

  constructor(project: Project, variables: VariableResolver) {
    this.#project = project;
    this.#variables = variables;
    this.paths = project.inputs.lazy(() => {
      const below = (directory: string, folder: string, extension: string): string[] =>
        project.filesBelow(joinPath(directory, folder)).filter((path) => path.endsWith(extension));
      const inModules = project
        .modules()
        .flatMap((module) => [...project.manifestsOf(module), ...below(module.directory, 'templates', '.epp')]);
      const inRoot = ['functions', 'types', 'plans'].flatMap((folder) => below(project.root, folder, '.pp'));
      return [...new Set([...project.mainManifests(), ...inModules, ...inRoot])];
    });
  }

  find(entity: Entity): ReferenceIn[] {
    const clue = this.#clue(entity);
    const home = this.#project.module(/^\w*/.exec(entity.name)![0])?.directory;
    const found: ReferenceIn[] = [];
    const { bolt } = this.#project;
    for (const path of [...this.paths(), ...bolt.paths()]) {
      const text = this.#project.inputs.read(path);
      if (typeof text !== 'string') continue;
      const mayBuildName =
        home !== undefined && path.startsWith(home) && /\$\{?(?:module_name|name|title)\b/.test(text);
      const file = mayBuildName || clue.test(text) ? (bolt.source(path) ?? this.#project.source(path)) : undefined;
      for (const reference of file ? referencesOf(file) : []) {
        if (this.#refersTo(reference, entity)) found.push({ file: file!, reference });
      }
    }
    return found;
  }

  /** The name, or the beginning of one that is built from its module's. */
  #clue({ kind, name }: Entity): RegExp {
    const whole = escapeRegex(kind === 'template' ? withoutEpp(name) : name);
    const module = /^\w+(?:::|\/)/.exec(name)?.[0];
    return new RegExp(module ? `${whole}|["/]:*${escapeRegex(module)}[^"$\\s]*\\$` : whole, 'i');
  }

  #refersTo(reference: Reference, entity: Entity): boolean {
    if (reference.computed) {
      const { kind, name, owner } = reference;
      return kind === entity.kind && name !== '' && entity.name.startsWith(name) && isSame(owner, entity.owner);
    }
    if (isSame(reference, entity)) return true;
    // `$class::name` reads a parameter too, and `$child::name` what the child inherits.
    const isMember = (entity.kind === 'variable' || entity.kind === 'parameter') && entity.owner?.kind === 'class';
    if (!isMember || reference.kind !== 'variable' || reference.name !== entity.name || !reference.owner) return false;
    const resolved = this.#variables.qualified(reference.owner.name, reference.name);
    return resolved.status === 'found' && resolved.bindings[0]!.className === entity.owner!.name;
  }
}
