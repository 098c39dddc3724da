import { type Block, type Expression, forEachChild, type Node, type Program, type Variable } from '@pplint/grammar';
import { normalName, withoutLeadingColons } from '@pplint/grammar/names';
import type { Project, SourceFile } from '@pplint/project';
import { matchRegex } from '@pplint/project';
import type { Reach } from '../model.ts';
import { argumentsOf, calledName, isDefinition, literalText, unwrapped } from '../syntax.ts';
import { textOf } from '../types/core.ts';
import { fits } from '../types/match.ts';
import type { PuppetType } from '../types/model.ts';
import { variablesOf } from '../variables/scopes.ts';
import { ancestorsOf } from './ancestors.ts';
import { blockEnds, branchesOf, exitsOf, isConditional } from './ends.ts';

/** Functions that ask whether code or a file exists. */
const PROBES =
  /^(?:defined|is_function_available|find_template|find_file|get_module_path|load_module_metadata|module_directory|(?:\w+::)?(?:has_function|module_exists|template_exists))$/;
/** A test of Puppet's own version keeps code from the versions that lack what it uses. */
const VERSIONS = /^(?:::)?(?:puppetversion|clientversion|serverversion|aio_agent_version|pe_\w*version|pe_build)$/;
const LOOKUPS = /^(?:lookup|hiera\w*|getvar|defined)$/;
const RUNS_ITS_BLOCK = /^(?:with|run_task_with|without_default_logging)$/;
const SHORT_CIRCUITS = new Set(['and', 'or']);
const CONDITION_STEPS = 5000;

function weakest(a: Reach, b: Reach): Reach {
  if (a === 'never' || b === 'never') return 'never';
  return a === b ? a : 'possible';
}

function scalarOf(type: PuppetType): string | number | boolean | null | undefined {
  if (type.kind === 'undef') return null;
  if (type.kind === 'boolean') return type.value;
  return type.kind === 'integer' && type.min === type.max ? type.min : textOf(type)?.toLowerCase();
}

/** The variables of which `defined()` asks whether one is set. At top scope `$::name` is `$name`. */
function variablesAskedBy(test: Expression): string[] {
  if ((test.type !== 'Call' && test.type !== 'MethodCall') || calledName(test) !== 'defined') return [];
  return argumentsOf(test).flatMap((value) => /^\$(?:[\w:]*::)?(\w+)$/.exec(literalText(value) ?? '')?.[1] ?? []);
}

/** Judges whether one node runs, from the conditions around it and the statements before it. */
export class Reachability {
  readonly #file: SourceFile;
  readonly #project: Project;
  readonly #typeOf: (node: Expression) => PuppetType;
  #steps = CONDITION_STEPS;
  /** A variable that is taken to be set. */
  #assigned: string | undefined;
  /** After `of`: a condition around the node tests a fact. */
  needsFacts = false;

  constructor(file: SourceFile, project: Project, typeOf: (node: Expression) => PuppetType) {
    this.#file = file;
    this.#project = project;
    this.#typeOf = typeOf;
  }

  /** As `of`, for a run in which the variable is set already. */
  whereSet(node: Node, name: string): Reach {
    this.#assigned = name;
    return this.of(node);
  }

  of(node: Node): Reach {
    let reach: Reach = 'certain';
    let child = node;
    const ancestors = ancestorsOf(this.#file, node);
    for (let index = ancestors.length - 1; index >= 0 && reach !== 'never' && !isDefinition(child); index--) {
      const parent = ancestors[index]!;
      reach = weakest(reach, this.#step(parent, child, ancestors[index + 2] ?? node));
      child = parent;
    }
    return reach;
  }

  #step(parent: Node, child: Node, grandchild: Node): Reach {
    switch (parent.type) {
      case 'Block':
      case 'Program': {
        const { needsFacts } = this;
        const reach = this.#after(parent, child);
        this.needsFacts = needsFacts;
        return reach;
      }
      case 'If':
      case 'Unless':
      case 'Case': {
        if (child.type === 'Block') return this.#branch(parent, child);
        if (child.type === 'Else' || child.type === 'Elsif' || child.type === 'CaseOption') {
          return this.#branch(parent, child.body, grandchild !== child.body);
        }
        return 'certain';
      }
      case 'Selector': {
        if (child.type !== 'Entry') return 'certain';
        const options = parent.entries.map((entry) => [entry.key]);
        return this.#option(parent.subject, options, parent.entries.indexOf(child));
      }
      case 'Binary':
        if (child !== parent.right || !SHORT_CIRCUITS.has(parent.operator)) return 'certain';
        return this.#when(parent.left, parent.operator === 'and');
      case 'Call':
      case 'MethodCall':
        return child === parent.lambda ? this.#lambda(calledName(parent), argumentsOf(parent)[0]) : 'certain';
      case 'Parameter':
        return child === parent.defaultValue ? 'possible' : 'certain';
      default:
        return 'certain';
    }
  }

  /** With `onlyTest`, whether the branch's own test is evaluated. */
  #branch(parent: Node, body: Block, onlyTest = false): Reach {
    if (!isConditional(parent)) return 'certain';
    const index = branchesOf(parent).indexOf(body);
    if (parent.type === 'Case') {
      if (onlyTest) return index === 0 ? 'certain' : this.#dependence(parent.subject);
      const options = parent.options.map((option) => option.labels);
      return this.#option(parent.subject, options, index);
    }
    const tests = [parent.test, ...(parent.type === 'If' ? parent.elsifs.map((elsif) => elsif.test) : [])];
    return tests
      .slice(0, onlyTest ? index : index + 1)
      .map((test, position) => this.#when(test, (position === index) === (parent.type === 'If')))
      .reduce(weakest, 'certain');
  }

  #after(block: Block | Program, child: Node): Reach {
    let reach: Reach = 'certain';
    for (const { statement, isCertain, returns } of exitsOf(block)) {
      if (statement.start >= child.start) break;
      if (isCertain || !isConditional(statement)) return 'never';
      // Code after a branch that fails is still met by every run that could succeed.
      const isGuard = statement.type !== 'Case' && blockEnds(statement.body);
      if (isGuard && this.#when(statement.test, statement.type === 'Unless') === 'never') return 'never';
      if (returns) reach = weakest(reach, statement.type === 'Case' ? 'possible' : this.#dependence(statement.test));
    }
    return reach;
  }

  #lambda(name: string | undefined, receiver: Expression | undefined): Reach {
    if (RUNS_ITS_BLOCK.test(name ?? '')) return 'certain';
    if (!receiver || !/^(?:each|map|filter)$/.test(name ?? '')) return 'possible';
    const type = this.#typeOf(receiver);
    const size = type.kind === 'tuple' ? type.min : type.kind === 'struct' ? type.members.length : undefined;
    if (size === undefined || this.#dependence(receiver) !== 'certain') return this.#dependence(receiver);
    return size === 0 ? 'never' : 'certain';
  }

  #option(subject: Expression, options: readonly (readonly Expression[])[], index: number): Reach {
    const value = this.#typeOf(subject);
    const isDefault = options[index]!.some((label) => label.type === 'Default');
    const matches = options.map((labels) => labels.map((label) => this.#matches(value, label)));
    const rivals = matches.filter((_, position) => (isDefault ? position !== index : position < index));
    if (rivals.flat().includes(true)) return 'never';
    if (!isDefault && matches[index]!.every((match) => match === false)) return 'never';
    const tests = [subject, ...options.flat()];
    if (tests.some((test) => this.#probes(test))) return 'never';
    return tests.map((test) => this.#dependence(test)).reduce(weakest);
  }

  /** As `case` compares. Undefined if it cannot be told. */
  #matches(value: PuppetType, label: Expression): boolean | undefined {
    const type = this.#typeOf(label);
    if (type.kind === 'default') return false;
    if (type.kind === 'type') return { always: true, never: false, maybe: undefined }[fits(type.type, value)];
    if (type.kind !== 'regexp') return this.#equals(value, type);
    const text = textOf(value);
    const match = text === undefined || type.pattern === undefined ? undefined : matchRegex(type.pattern, text);
    return match === undefined ? undefined : match !== null;
  }

  #equals(left: PuppetType, right: PuppetType): boolean | undefined {
    const [a, b] = [scalarOf(left), scalarOf(right)];
    return a === undefined || b === undefined ? undefined : a === b;
  }

  /** Whether the test can come out so. */
  #when(written: Expression, outcome: boolean): Reach {
    const test = unwrapped(written);
    if (--this.#steps < 0) return 'possible';
    if (test.type === 'Unary' && test.operator === '!') return this.#when(test.operand, !outcome);
    if (test.type === 'Binary' && SHORT_CIRCUITS.has(test.operator)) {
      const [left, right] = [this.#when(test.left, outcome), this.#when(test.right, outcome)];
      if ((test.operator === 'and') === outcome) return weakest(left, right);
      return left === 'never' ? right : right === 'never' || left === 'certain' ? left : right;
    }
    const [value, ...others] = test.type === 'Variable' ? this.#valuesOf(test) : [];
    if (value && others.length === 0 && variablesOf(this.#file).reads.get(test as Variable)!.certain) {
      return this.#when(value, outcome);
    }
    if (this.#truthOf(test) === !outcome) return 'never';
    if (this.#probes(test)) return calledName(test) === 'defined' && !outcome ? 'possible' : 'never';
    return this.#dependence(test);
  }

  #truthOf(test: Expression): boolean | undefined {
    if (this.#assigned !== undefined && variablesAskedBy(test).includes(this.#assigned)) return true;
    if (test.type !== 'Binary') {
      const scalar = scalarOf(this.#typeOf(test));
      return scalar === undefined ? undefined : scalar !== null && scalar !== false;
    }
    const { operator, left, right } = test;
    let truth: boolean | undefined;
    if (operator === '==' || operator === '!=') truth = this.#equals(this.#typeOf(left), this.#typeOf(right));
    const isMatch = (operator === '=~' || operator === '!~') && this.#typeOf(right).kind !== 'string';
    if (isMatch) truth = this.#matches(this.#typeOf(left), right);
    return truth === undefined ? undefined : truth !== operator.startsWith('!');
  }

  #valuesOf(variable: Variable): (Expression | undefined)[] {
    return (variablesOf(this.#file).reads.get(variable)?.bindings ?? []).map((binding) => binding.value);
  }

  /** Looks through the node, and through what its variables were assigned. */
  #some(root: Node, test: (node: Node) => boolean): boolean {
    const queue = new Set([root]);
    for (const node of queue) {
      if (test(node)) return true;
      forEachChild(node, (child) => queue.add(child));
      if (node.type === 'Variable') for (const value of this.#valuesOf(node)) if (value) queue.add(value);
    }
    return false;
  }

  /** A test for a resource says nothing about which code exists, but one for a class does. */
  #probes(test: Expression): boolean {
    return this.#some(test, (node) => {
      if (node.type === 'Variable' || node.type === 'String') {
        return VERSIONS.test(node.type === 'String' ? node.value : node.name);
      }
      if ((node.type !== 'Call' && node.type !== 'MethodCall') || !PROBES.test(calledName(node) ?? '')) return false;
      return argumentsOf(node).some(
        (value) =>
          value.type !== 'Access' || value.target.type !== 'TypeName' || normalName(value.target.value) === 'class',
      );
    });
  }

  /** Facts can be anything, so a test of facts alone is met by some node. */
  #dependence(test: Expression): Reach {
    const { reads } = variablesOf(this.#file);
    const isOpen = this.#some(test, (node) => {
      if (node.type !== 'Variable') return LOOKUPS.test(calledName(node) ?? '');
      const read = reads.get(node);
      if (read && read.bindings.length > 0)
        return read.bindings.length > 1 || !read.certain || !read.bindings[0]!.value;
      const name = withoutLeadingColons(node.name);
      this.needsFacts = true;
      return name !== 'facts' && name !== 'trusted' && !this.#project.builtins().fact(name);
    });
    return isOpen ? 'possible' : 'certain';
  }
}
