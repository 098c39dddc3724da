import type { ClassDefinition, Variable } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Project, SourceFile } from '@pplint/project';
import { fullNameOf } from '../definitions.ts';
import type { Binding, BindingIn, Scope, VariableResolution } from '../model.ts';
import { referencesOf } from '../references/collect.ts';
import { outermost, variablesOf } from './scopes.ts';

type Table = Map<string, BindingIn[]>;

interface ClassScope {
  readonly variables: Table;
  /** It may have others: an ancestor cannot be seen, or Ruby sets some. */
  readonly open: boolean;
  readonly lineage: readonly string[];
}

const RESOURCE_VARIABLES = new Set(['title', 'name', 'module_name', 'caller_module_name']);
// prettier-ignore
const GLOBAL_VARIABLES = new Set([
  'facts', 'trusted', 'server_facts', 'environment', 'clientcert', 'clientversion', 'clientnoop', 'servername',
  'serverip', 'serverip6', 'serverversion', 'agent_specified_environment',
]);

const SPECIAL: VariableResolution = { status: 'special' };
const UNKNOWN: VariableResolution = { status: 'unknown' };

/** `a::b::c` as `['a::b', 'c']`, `::c` as `['', 'c']`, and `c` as `[undefined, 'c']`. */
function splitVariable(name: string): [owner: string | undefined, name: string] {
  const at = name.lastIndexOf('::');
  return at === -1 ? [undefined, name] : [normalName(name.slice(0, at)), name.slice(at + 2)];
}

function placed(file: SourceFile, bindings: readonly Binding[]): BindingIn[] {
  return bindings.map((binding) => {
    const { node } = binding.scope;
    return { file, binding, className: node.type === 'ClassDefinition' ? fullNameOf(file, node) : undefined };
  });
}

function tableOf(file: SourceFile, scope: Scope, table: Table = new Map()): Table {
  for (const [name, bindings] of scope.bindings) {
    const entries = table.get(name) ?? [];
    entries.push(...placed(file, bindings));
    table.set(name, entries);
  }
  return table;
}

/** Finds variables beyond the file: in other classes, and in node and top scope. */
export class VariableResolver {
  readonly #project: Project;
  readonly #classScope: (name: string) => ClassScope | undefined;
  readonly #site: () => { top: Table; nodes: Table };

  constructor(project: Project) {
    this.#project = project;
    this.#classScope = project.inputs.memo((name: string) => this.#readClass(name));
    this.#site = project.inputs.lazy(() => this.#readSite());
  }

  resolve(file: SourceFile, variable: Variable): VariableResolution {
    const { reads, bindings, scopeAt } = variablesOf(file);
    const [owner, name] = splitVariable(variable.name);
    if (owner !== undefined) return this.qualified(owner, name, file);
    const read = reads.get(variable);
    const scope = (read ?? bindings.get(variable))?.scope ?? scopeAt(variable.start);
    const local = read ? read.bindings : (scope.bindings.get(name) ?? []);
    if (local.length > 0) return { status: 'found', bindings: placed(file, local) };
    if (/^\d+$/.test(name) || RESOURCE_VARIABLES.has(name) || GLOBAL_VARIABLES.has(name)) return SPECIAL;
    for (const table of this.#outerTables(file, scope)) {
      if (table.has(name)) return { status: 'found', bindings: table.get(name)! };
    }
    const { type } = outermost(scope).node;
    const takesMetaparameters = type === 'ClassDefinition' || type === 'DefineDefinition';
    return takesMetaparameters && this.#project.builtins().metaparameters.has(name) ? SPECIAL : UNKNOWN;
  }

  /** `owner` is empty for top scope. */
  qualified(owner: string, name: string, file?: SourceFile): VariableResolution {
    if (owner === 'settings' || (owner === '' && GLOBAL_VARIABLES.has(name))) return SPECIAL;
    if (owner === '') {
      const own = file?.dialect === 'manifest' ? variablesOf(file).scopes[0]!.bindings.get(name) : undefined;
      const bindings = own ? placed(file!, own) : this.#site().top.get(name);
      return bindings ? { status: 'found', bindings } : UNKNOWN;
    }
    const scope = this.#classScope(owner);
    if (!scope) return { status: this.#project.findClass(owner).status === 'missing' ? 'missing' : 'unknown' };
    const bindings = scope.variables.get(name);
    if (bindings) return { status: 'found', bindings };
    if (RESOURCE_VARIABLES.has(name) || this.#project.builtins().metaparameters.has(name)) return SPECIAL;
    return scope.open || this.#setsVariables(scope) ? UNKNOWN : { status: 'missing' };
  }

  visibleAt(file: SourceFile, offset: number): BindingIn[] {
    const visible = new Map<string, BindingIn>();
    const innermost = variablesOf(file).scopeAt(offset);
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      for (const [name, [first]] of scope.bindings) {
        if (first!.site.end <= offset && !visible.has(name)) visible.set(name, placed(file, [first!])[0]!);
      }
    }
    for (const table of this.#outerTables(file, innermost)) {
      for (const [name, [first]] of table) if (!visible.has(name)) visible.set(name, first!);
    }
    return [...visible.values()];
  }

  ofClass(name: string): BindingIn[] {
    return Array.from(this.#classScope(normalName(name))?.variables.values() ?? [], ([first]) => first!);
  }

  /** Lazy, because the main manifests can be large. */
  *#outerTables(file: SourceFile, scope: Scope): Generator<Table> {
    const { node } = outermost(scope);
    if (node.type === 'PlanDefinition') return;
    if (node.type === 'ClassDefinition' && node.parent) {
      yield this.#classScope(normalName(node.parent.value))?.variables ?? new Map();
    }
    if (node.type === 'ClassDefinition' || node.type === 'DefineDefinition') yield this.#site().nodes;
    if (node.type !== 'Program') yield tableOf(file, variablesOf(file).scopes[0]!);
    yield this.#site().top;
  }

  #readClass(name: string): ClassScope | undefined {
    const variables: Table = new Map();
    const lineage: string[] = [];
    let open = false;
    for (let current: string | undefined = name; current !== undefined && !lineage.includes(current);) {
      const found = this.#project.findClass(current);
      if (found.status !== 'found') return lineage.length === 0 ? undefined : { variables, lineage, open: true };
      const { file, node }: { file: SourceFile; node: ClassDefinition } = found.value;
      const scope = variablesOf(file).scopes.find((candidate) => candidate.node === node)!;
      for (const [key, bindings] of tableOf(file, scope)) if (!variables.has(key)) variables.set(key, bindings);
      open ||= file.recovered;
      lineage.push(current);
      current = node.parent && normalName(node.parent.value);
    }
    return { variables, lineage, open };
  }

  #setsVariables({ lineage }: ClassScope): boolean {
    return lineage.some((name) => {
      const found = this.#project.findClass(name);
      if (found.status !== 'found') return true;
      return referencesOf(found.value.file).some(({ kind, name: called, within }) => {
        if (kind !== 'function' || within !== found.value.node) return false;
        const ruby = this.#project.findRubyFunction(called);
        return ruby.status === 'found' && ruby.value.effects.setsVariables;
      });
    });
  }

  #readSite(): { top: Table; nodes: Table } {
    const site = { top: new Map(), nodes: new Map() };
    for (const path of this.#project.mainManifests()) {
      const file = this.#project.source(path);
      for (const scope of file ? variablesOf(file).scopes : []) {
        if (scope.node.type === 'Program') tableOf(file!, scope, site.top);
        else if (scope.node.type === 'NodeDefinition') tableOf(file!, scope, site.nodes);
      }
    }
    return site;
  }
}
