import type { Definition, Expression, Node, NodeDefinition, Range, TypeAlias } from '../ast.ts';
import { excerpt, type Details, type Problems } from '../problems.ts';
import { DEFINITION_LABELS } from './places.ts';

// prettier-ignore
const RESERVED_NAMES = new Set([
  'any', 'array', 'boolean', 'collection', 'enum', 'float', 'hash', 'init', 'integer', 'numeric', 'object', 'optional',
  'pattern', 'regexp', 'runtime', 'scalar', 'semver', 'semverrange', 'sensitive', 'string', 'struct', 'timespan',
  'timestamp', 'tuple', 'type', 'typeset', 'unit', 'variant',
]);

// prettier-ignore
const BUILT_IN_TYPES = new Set([
  ...[...RESERVED_NAMES].filter((name) => name !== 'unit'),
  'binary', 'callable', 'catalogentry', 'class', 'component', 'data', 'default', 'exec', 'file', 'filebucket',
  'group', 'iterable', 'iterator', 'node', 'notify', 'notundef', 'package', 'puppet::lookupkey',
  'puppet::lookupvalue', 'resource', 'resources', 'richdata', 'richdatakey', 'scalardata', 'schedule', 'service',
  'stage', 'tidy', 'typealias', 'typereference', 'undef', 'uri', 'user', 'whit',
]);

/** Checks the definitions of one file, each for itself and against those before it. */
export class DefinitionChecker {
  readonly #problems: Problems;
  readonly #isTemplate: boolean;
  /** By kind and lowercase name. */
  readonly #defined = new Map<string, Range>();

  constructor(problems: Problems, isTemplate: boolean) {
    this.#problems = problems;
    this.#isTemplate = isTemplate;
  }

  check(node: Definition, ancestors: readonly Node[]): void {
    this.#checkPlace(node, ancestors);
    if (node.type === 'NodeDefinition') return this.#checkNode(node);
    if (node.type === 'TypeAlias') return this.#checkAlias(node);

    const label = DEFINITION_LABELS[node.type];
    const outer = node.type === 'FunctionDefinition' ? [] : ancestors.filter((each) => each.type === 'ClassDefinition');
    const name = [...outer, node].map((each) => each.name.value).join('::');
    const reject = (code: string, fault: string, help: string): void =>
      this.#problems.flag(node.name, code, `the ${label} '${excerpt(node.name.value)}' ${fault}`, { help });
    if (node.name.value.includes('-')) reject('hyphen_in_name', 'may not have a hyphen in its name', "use '_'");
    else if (/(?:^|::)[A-Z]/.test(node.name.value)) {
      reject('capital_in_name', 'may not start with a capital', 'start each part of the name with a lowercase letter');
    } else if (!/^[a-z]\w*(?:::[a-z]\w*)*$/.test(node.name.value)) {
      reject(
        'invalid_name',
        'has an invalid name',
        "start the name, and each part after '::', with a lowercase letter",
      );
    } else if (RESERVED_NAMES.has(name)) reject('reserved_name', 'has the name of a built-in data type', 'rename it');

    const rivals =
      node.type === 'ClassDefinition' ? ['defined type', 'node'] : node.type === 'DefineDefinition' ? ['class'] : [];
    this.#define(label, name, node.name, rivals);
  }

  #checkPlace(node: Definition, ancestors: readonly Node[]): void {
    const parent = ancestors.at(-1)!.type;
    if (parent === 'Program' && !this.#isTemplate) return;
    const mayNest =
      node.type === 'ClassDefinition' || node.type === 'DefineDefinition' || node.type === 'NodeDefinition';
    const owner = parent === 'Block' ? ancestors.at(-2)!.type : undefined;
    if (mayNest && (owner === 'ClassDefinition' || owner === 'Apply')) return;
    const where = this.#isTemplate
      ? 'in a manifest'
      : `at the top level of a file${mayNest ? ' or inside a class' : ''}`;
    const details =
      node.type === 'ClassDefinition' ? { help: "to use a class, write 'include' or \"class { 'name': }\"" } : {};
    const message = `a ${DEFINITION_LABELS[node.type]} can be defined only ${where}`;
    this.#problems.flag(node.keyword, 'misplaced_definition', message, details);
  }

  #checkNode({ matches, parent }: NodeDefinition): void {
    for (const match of matches) {
      if (match.type === 'Default') this.#define('node', 'default', match, ['class']);
      else if (match.type === 'Regex') {
        const key = `/${match.pattern
          .toLowerCase()
          .replace(/[^-\w:.]/g, '')
          .replace(/^\.+/, '')}`;
        const help = "Puppet tells the regexes of nodes apart only by their letters, digits, '-', '_', ':' and '.'";
        this.#define('node', `/${match.pattern}/`, match, [], key, { help });
      } else if (match.type !== 'String' || match.value === '') {
        this.#problems.flag(match, 'invalid_node_name', "a node's name must be fixed text, a regex or 'default'");
      } else if (/[^-\w.]/.test(match.value)) {
        const message = `the node name '${excerpt(match.value)}' may hold only letters, digits, '_', '-' and '.'`;
        this.#problems.flag(match, 'invalid_node_name', message, { help: 'to match several names, write a /regex/' });
      } else this.#define('node', match.value, match, ['class']);
    }
    if (parent) {
      this.#problems.flag(parent, 'node_inheritance', 'node inheritance was removed in Puppet 4', {
        help: 'move the shared code into a class, and include it in each node',
      });
    }
  }

  #checkAlias({ name, mapping, value }: TypeAlias): void {
    const reject = (at: Range, message: string): void => this.#problems.flag(at, 'invalid_type_alias', message);
    if (mapping) {
      if (name.value !== 'Runtime') reject(mapping, 'a type alias takes no parameters');
      else if (isRewrite(mapping.keys[1]) ? !isRewrite(value) : value.type === 'Array' || value.type === 'Hash') {
        reject(value, 'a Runtime mapping needs a type on both sides, or a [/regex/, replacement] pair on both');
      }
      return;
    }
    if (name.value.startsWith('::')) reject(name, "the name of a type alias may not start with '::'");
    if (BUILT_IN_TYPES.has(name.value.toLowerCase()))
      reject(name, `'${name.value}' is a built-in type, and cannot be redefined`);
    if (value.type === 'Array') reject(value, 'a type alias must stand for a type');
    this.#define('type alias', name.value, name, []);
  }

  #define(
    label: string,
    name: string,
    at: Range,
    rivals: readonly string[],
    key = name.toLowerCase(),
    details?: Details,
  ): void {
    for (const kind of [label, ...rivals]) {
      const first = this.#defined.get(`${kind} ${key}`);
      if (!first) continue;
      const fault = kind === label ? 'is defined twice' : `has the name of a ${kind}`;
      return this.#problems.flag(at, 'duplicate_definition', `the ${label} '${excerpt(name)}' ${fault}`, {
        related: [{ start: first.start, end: first.end, message: 'first here' }],
        ...details,
      });
    }
    this.#defined.set(`${label} ${key}`, at);
  }
}

function isRewrite(node: Expression | undefined): boolean {
  return node?.type === 'Array' && node.elements.map(({ type }) => type).join() === 'Regex,String';
}
