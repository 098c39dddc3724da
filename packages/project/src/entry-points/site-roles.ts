// The roles of a site, by what they do: the classes that nodes are given by name, or lists of classes in Hiera.
import { groupBy } from '@pplint/base/collections';
import type { Expression } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { dotted } from '../hiera/interpolation.ts';
import type { HieraLayer, HieraSource } from '../hiera/model.ts';
import { joinPath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { isWholeRole, layerModules, soundsLikeRole } from '../roles.ts';
import { itemsOf, stringOf } from '../yaml/nodes.ts';
import { type Classification, variableNameOf } from './classification.ts';
import type { EntryPoint, NodeBlock, Start } from './model.ts';

const BY_DATA = 'role ';
/** The key that nearly every site uses, wherever its code looks it up. */
const USUAL_CLASS_KEY = 'classes';

type ClassList = HieraLayer & { readonly kind: 'entry' };

/** A variable of the hierarchy that is no core fact, and one value for which there is a file. */
interface Selection {
  readonly variable: string;
  readonly value: string;
  readonly path: string;
}

/** A role's name may be spelt `db::main`, `db/main` or `db_main`. */
const spellingOf = (name: string): string => name.toLowerCase().replace(/::|[/_.-]/g, ' ');

export class SiteRoles {
  readonly #project: Project;
  readonly #classification: () => Classification;
  readonly #default: NodeBlock | undefined;
  /** The beginnings of the names of the classes, such as `role::`. */
  readonly namespaces: () => readonly string[];
  /** The variables of the hierarchy that name a role's class: for each, its values by their spelling. */
  readonly #levelVariables: () => ReadonlyMap<string, ReadonlyMap<string, string>>;
  readonly #ofData: () => ReadonlyMap<string, Start>;

  constructor(project: Project, classification: () => Classification, byDefault: NodeBlock | undefined) {
    const { inputs } = project;
    this.#project = project;
    this.#classification = classification;
    this.#default = byDefault;
    this.namespaces = inputs.lazy(() => this.#findNamespaces());
    this.#levelVariables = inputs.lazy(() => this.#findLevelVariables());
    this.#ofData = inputs.lazy(() => this.#findInData());
  }

  /** `db::main` for `role::db::main`, and undefined for a class that is no role. */
  shortNameOf(className: string): string | undefined {
    const namespace = this.namespaces().find((it) => className.startsWith(it));
    return namespace && className.slice(namespace.length);
  }

  /** There are roles, and nothing in sight gives a node one. */
  areGivenUnseen(): boolean {
    if (this.namespaces().length === 0) return false;
    const { mentioned, chooser, roleFunction } = this.#classification();
    const mayClassify = (word: string): boolean =>
      /^(?:lookup|hiera\w*)$/.test(word) || this.shortNameOf(word) !== undefined || layerModules.roles.includes(word);
    return !chooser && !roleFunction && ![...mentioned].some(mayClassify);
  }

  /** Neither roles, nor data, nor several node definitions tell nodes apart. */
  isAllUnseen(): boolean {
    const { blocks, classKeys } = this.#classification();
    return blocks.length === 1 && classKeys.size === 0 && this.namespaces().length === 0 && !this.#project.hasEnc();
  }

  /** Those of Hiera, and the classes that no node is given by name. */
  all(): EntryPoint[] {
    const project = this.#project;
    const roles = new Map(Array.from(this.#ofData(), ([name, { entryPoint }]) => [name, entryPoint]));
    const { mentioned, chooser } = this.#classification();
    const inData = new Set(roles.size > 0 ? this.#classLists().flatMap(classesIn) : []);
    for (const path of this.#manifests()) {
      for (const { name } of project.definitionsIn(path).filter(isWholeRole)) {
        const short = this.shortNameOf(name);
        const isGiven = mentioned.has(name) || mentioned.has(short!) || inData.has(name);
        if (short !== undefined && (chooser || !isGiven) && !roles.has(name))
          roles.set(name, { id: `class ${name}`, kind: 'role', name, path });
      }
    }
    return [...roles.values()];
  }

  ofData(name: string): Start | undefined {
    return this.#ofData().get(name);
  }

  /** It reads no role, so that an edit to one does not redo the others. */
  startOf(entryPoint: EntryPoint): Start {
    const { id, name } = entryPoint;
    if (id.startsWith(BY_DATA)) return this.ofData(name) ?? { entryPoint, hasUnknownCallers: true };
    const { chooser, roleFunction, blocks } = this.#classification();
    const short = this.shortNameOf(name) ?? name;
    const variables = new Map<string, string>();
    for (const [variable, values] of this.#levelVariables())
      variables.set(variable, values.get(spellingOf(short)) ?? values.get(spellingOf(name)) ?? short);
    if (roleFunction?.variable) variables.set(roleFunction.variable, short.replaceAll('::', roleFunction.separator));
    const isChosen = chooser !== undefined && name.startsWith(chooser.prefix);
    if (isChosen && chooser.variable) variables.set(chooser.variable, name.slice(chooser.prefix.length));
    const isByUnseenEnc = this.areGivenUnseen();
    // What an ENC gives comes on top of the node definition.
    const beside = isByUnseenEnc && blocks.length === 1 ? this.#default : undefined;
    return {
      entryPoint,
      role: name,
      ...this.#selectedBy(variables),
      block: isChosen ? (chooser.block ?? this.#default) : beside,
      hasUnknownCallers: !isChosen || this.#project.hasEnc(),
      isByUnseenEnc,
    };
  }

  #selectedBy(own: Map<string, string>): Pick<Start, 'variables' | 'runsWith'> {
    const variables = this.#withSources(own);
    // Where some files are for a role in one site, they show which roles run where.
    const runsWith = (variable: string, value: string): boolean => {
      const joint = this.#project.hiera
        .sources()
        .map((source) => this.#selectionsIn([source]))
        .filter((all) => all.some((it) => variables.has(it.variable)) && all.some((it) => it.variable === variable));
      const fits = (it: Selection): boolean =>
        (it.variable === variable ? value : (variables.get(it.variable) ?? it.value)) === it.value;
      return joint.length === 0 || joint.some((all) => all.every(fits));
    };
    return { variables, runsWith };
  }

  /** After `$role = $trusted['extensions']['pp_role']`, the two are the same. */
  #withSources(variables: Map<string, string>): Map<string, string> {
    for (const [variable, value] of variables) {
      // Of several, it is not known which one the node has.
      const [source, other] =
        this.#classification()
          .assigned.get(variable)
          ?.flatMap((it) => variableNameOf(it) ?? []) ?? [];
      if (source !== undefined && other === undefined && !variables.has(source)) variables.set(source, value);
    }
    return variables;
  }

  #findNamespaces(): string[] {
    const project = this.#project;
    const { chooser, roleFunction } = this.#classification();
    const has = (directory: string, name: string): boolean =>
      project.inputs.kind(joinPath(directory, name)) !== undefined;
    const inModules = project.modules().flatMap(({ name, directory }) => {
      if (layerModules.roles.includes(name)) return `${name}::`;
      if (project.isThirdParty(directory)) return [];
      const folders = layerModules.roles.filter((folder) => has(directory, `manifests/${folder}`));
      if (folders.length === 0 || layerModules.profiles.includes(name)) return [];
      // A module that is published has roles of another kind, such as those of a database.
      const isSites =
        !has(directory, 'metadata.json') || layerModules.profiles.some((it) => has(directory, `manifests/${it}`));
      return isSites ? folders.map((folder) => `${name}::${folder}::`) : [];
    });
    const own = inModules.filter((it) => it.split('::').length === 2);
    const chosen = [chooser?.prefix || [], roleFunction?.prefix ?? []].flat();
    // Beside a module of roles, a folder of that name in another module is a part of that module.
    return [...new Set([...chosen, ...(own.length + chosen.length > 0 ? own : inModules)])];
  }

  #manifests(): string[] {
    const project = this.#project;
    return this.namespaces().flatMap((namespace) => {
      const module = project.module(namespace.split('::', 1)[0]!);
      const mayHoldRole = (path: string): boolean => {
        const name = `${project.autoloadName(path)}::`;
        return name.startsWith(namespace) || namespace.startsWith(name);
      };
      return module ? project.manifestsOf(module).filter(mayHoldRole) : [];
    });
  }

  #selectionsIn(sources: readonly HieraSource[]): Selection[] {
    const builtins = this.#project.builtins();
    return sources.flatMap(({ bindings, path }) =>
      bindings.flatMap(({ variable, value }) => {
        const name = dotted(variable).replace(/^facts\./, '');
        const first = name.split('.', 1)[0]!;
        const isSetBySite = first === 'trusted' ? name.startsWith('trusted.ext') : !builtins.fact(first);
        return isSetBySite &&
          !/^(?:environment|clientcert|server_facts|(?:caller_)?module_name|calling_\w+)$|::/.test(first) &&
          value !== ''
          ? { variable: name, value, path }
          : [];
      }),
    );
  }

  #findLevelVariables(): Map<string, Map<string, string>> {
    const project = this.#project;
    const ofRoles = this.#selectionsIn(project.hiera.sources()).filter(({ variable }) => soundsLikeRole(variable));
    const names = ofRoles.length === 0 ? [] : this.#manifests().flatMap((path) => project.autoloadName(path) ?? []);
    const spellings = new Set(names.flatMap((name) => [name, this.shortNameOf(name) ?? name].map(spellingOf)));
    const variables = new Map<string, Map<string, string>>();
    for (const [variable, own] of groupBy(ofRoles, (it) => it.variable)) {
      const values = new Map(own.map(({ value }) => [spellingOf(value), value]));
      if ([...values.keys()].some((it) => spellings.has(it))) variables.set(variable, values);
    }
    return variables;
  }

  #classLists(): ClassList[] {
    return [...new Set([...this.#classification().classKeys.keys(), USUAL_CLASS_KEY])].flatMap((key) =>
      this.#project.hiera.layers(key).flatMap((layer) => (layer.kind === 'entry' && isClassList(layer) ? layer : [])),
    );
  }

  /** The variable that selects the lists of classes, or else one that is named so where only data can tell nodes apart. */
  #roleVariable(lists: readonly ClassList[], all: readonly Selection[]): string | undefined {
    const { assigned, blocks } = this.#classification();
    const hasOnlyData = this.namespaces().length === 0 && blocks.every((block) => block === this.#default);
    const selections = [
      ...this.#selectionsIn(lists.map(({ source }) => source)),
      ...(hasOnlyData ? all.filter(({ variable }) => soundsLikeRole(variable)) : []),
    ];
    const [variable] =
      [...groupBy(selections, (it) => it.variable)].sort(
        ([a, ofA], [b, ofB]) => Number(soundsLikeRole(b)) - Number(soundsLikeRole(a)) || ofB.length - ofA.length,
      )[0] ?? [];
    // Where the manifests spell out its values, the nodes stand for the roles.
    const isComputed = ({ type }: Expression): boolean => /^(?:Variable|Access|Call|MethodCall)$/.test(type);
    return (assigned.get(variable ?? '')?.some(isComputed) ?? true) ? variable : undefined;
  }

  /** One for each value of that variable which has a file. */
  #findInData(): Map<string, Start> {
    const project = this.#project;
    const { chooser, classKeys, blocks } = this.#classification();
    if (chooser || project.mainManifests().length === 0) return new Map();
    const lists = this.#classLists();
    const all = this.#selectionsIn(project.hiera.sources());
    const variable = this.#roleVariable(lists, all);
    // A role is defined by the file that depends on nothing else, which comes last.
    const own = all.filter((it) => it.variable === variable).reverse();
    const block = classKeys.get(lists[0]?.entry.name ?? '') ?? this.#default;
    const starts = new Map<string, Start>();
    for (const { value, path } of own) {
      const name = `${variable!.split('.').at(-1)}=${value}`;
      if (starts.has(name)) continue;
      starts.set(name, {
        entryPoint: { id: BY_DATA + name, kind: 'role', name, path },
        ...this.#selectedBy(new Map([[variable!, value]])),
        block,
        // Where each node needs a definition of its own, that adds to what the role gives.
        hasUnknownCallers: project.hasEnc() || (!block && blocks.length > 0),
      });
    }
    return new Map([...starts].sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}

function classesIn({ entry }: ClassList): string[] {
  return itemsOf(entry.value).map((item) => normalName(stringOf(item) ?? ''));
}

/** A key that the main manifest looks up may be something else, such as a list of packages or a path. */
function isClassList(layer: ClassList): boolean {
  const isNamedSo = /class|role|profile|include/i.test(layer.entry.name);
  return isNamedSo || classesIn(layer).some((name) => /^\w+(?:::\w+)+$/.test(name));
}
