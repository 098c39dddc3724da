import type * as Ast from './ast.ts';
import type { Parsed } from './parsed.ts';

/** The tree in Puppet's own notation, as `puppet parser dump --format pn` prints it. */
export function toPn({ tree, dialect }: Parsed): string {
  const printer = new Printer();
  const statements = printer.statements(tree.statements);
  if (dialect === 'epp') {
    return call('lambda', map({ params: printer.parameters(tree.parameters), body: list([call('epp', statements)]) }));
  }
  return statements.length > 1 ? call('block', statements) : (statements[0] ?? '(nop)');
}

function call(name: string, ...parts: (string | readonly string[])[]): string {
  return `(${[name, ...parts.flat()].join(' ')})`;
}

function list(items: readonly string[]): string {
  return `[${items.join(' ')}]`;
}

function pairs(entries: readonly (readonly [string, string | undefined])[]): string {
  return entries.flatMap(([key, value]) => (value === undefined ? [] : `:${key} ${value}`)).join(' ');
}

function map(entries: Readonly<Record<string, string | undefined>>): string {
  return `{${pairs(Object.entries(entries))}}`;
}

const ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r', '"': '\\"', '\\': '\\\\' };

function quote(text: string): string {
  const escape = (char: string): string => ESCAPES[char] ?? `\\o${char.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `"${text.replace(/["\\]|[^ -\uffff]/g, escape)}"`;
}

/** The digits of a number as Ruby prints them. */
function digits({ form, raw, value }: Ast.NumberLiteral): string {
  if (form !== 'float') return BigInt(form === 'octal' ? `0o${raw}` : raw).toString();
  if (value === 0 || (value >= 1e-4 && value < (Number.isInteger(value) ? 1e15 : 1e16)))
    return Number.isInteger(value) ? `${value}.0` : String(value);
  const [mantissa, exponent] = value.toExponential().split('e') as [string, string];
  return `${mantissa.includes('.') ? mantissa : `${mantissa}.0`}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

/** Such a regex has an encoding, which Puppet takes for an option and so prints its flags. */
const BEYOND_ASCII =
  /[\x80-\uffff]|(?<!\\)(?:\\\\)*\\(?:[pP]\{|x[89a-fA-F][\da-fA-F]|u(?!00[0-7]|\{0*[0-7]?[\da-fA-F]\}))/;

class Printer {
  /** The classes around the node, which qualify the names defined in them. */
  readonly #namespace: string[] = [];

  statements(nodes: readonly Ast.Expression[]): string[] {
    return nodes.map((node) =>
      node.type === 'Call' ? this.#call('invoke', this.#print(node.callee), node) : this.#print(node),
    );
  }

  parameters(node: Ast.ParameterList | undefined): string | undefined {
    if (!node?.items.length) return undefined;
    const entries = node.items.map(({ variable, dataType, rest, defaultValue }) => {
      const fields = {
        type: this.#optional(dataType),
        splat: rest ? 'true' : undefined,
        value: this.#optional(defaultValue),
      };
      return [variable.name, map(fields)] as const;
    });
    return `{${pairs(entries)}}`;
  }

  #all(nodes: readonly Ast.Node[]): string[] {
    return nodes.map((node) => this.#print(node));
  }

  #optional(node: Ast.Node | undefined): string | undefined {
    return node && this.#print(node);
  }

  #body(block: Ast.Block | undefined): string | undefined {
    return block?.statements.length ? list(this.statements(block.statements)) : undefined;
  }

  #call(name: string, functor: string, node: Ast.Call | Ast.MethodCall): string {
    return call(name, map({ functor, args: list(this.#all(node.arguments)), block: this.#optional(node.lambda) }));
  }

  #text(parts: Ast.Heredoc['parts']): string {
    const filled = parts.filter((part) => part.type !== 'Text' || part.value !== '');
    return filled.some((part) => part.type !== 'Text')
      ? call('concat', this.#all(filled))
      : (this.#all(filled)[0] ?? '""');
  }

  #conditional(node: Ast.If | Ast.Unless): string {
    // Each `elsif` nests in the `else` of the one before it. Opened here and closed at the end, that takes no stack.
    const branches = [node, ...(node.type === 'If' ? node.elsifs : [])].map(({ test, body }) =>
      pairs([
        ['test', this.#print(test)],
        ['then', this.#body(body)],
      ]),
    );
    const otherwise = this.#body(node.otherwise?.body);
    const closing = `${otherwise ? ` :else ${otherwise}` : ''}})${']})'.repeat(branches.length - 1)}`;
    return `(${node.type === 'If' ? 'if' : 'unless'} {${branches.join(' :else [(if {')}${closing}`;
  }

  #definition(kind: string, node: Exclude<Ast.Definition, Ast.NodeDefinition | Ast.TypeAlias>): string {
    const isFunction = node.type === 'FunctionDefinition';
    const name = quote([...(isFunction ? [] : this.#namespace), node.name.value].join('::'));
    const parent = node.type === 'ClassDefinition' && node.parent ? quote(node.parent.value) : undefined;
    const qualifies = node.type === 'ClassDefinition' || node.type === 'PlanDefinition';
    if (qualifies) this.#namespace.push(node.name.value);
    const fields = { name, parent, params: this.parameters(node.parameters), body: this.#body(node.body) };
    if (qualifies) this.#namespace.pop();
    return call(kind, map({ ...fields, returns: isFunction ? this.#optional(node.returnType) : undefined }));
  }

  #typeAlias({ name, mapping, parent, value }: Ast.TypeAlias): string {
    if (mapping) return call('type-mapping', this.#print(mapping), this.#print(value));
    if (value.type !== 'Hash') return call('type-alias', quote(name.value), this.#print(value));
    const inherits = parent && parent.value !== 'Object' && parent.value !== 'TypeSet';
    const hash = call(
      'hash',
      this.#all(value.entries),
      inherits ? call('=>', '(qn "parent")', this.#print(parent)) : [],
    );
    const type = parent && !inherits ? parent.value : 'Object';
    return call('type-alias', quote(name.value), call('access', call('qr', quote(type)), hash));
  }

  #print(node: Ast.Node): string {
    switch (node.type) {
      case 'Name':
        return call('qn', quote(node.value));
      case 'TypeName':
        return call('qr', quote(node.value));
      case 'Variable':
        return call('var', quote(node.name));
      case 'String':
      case 'Text':
        return quote(node.value);
      case 'InterpolatedString':
        return this.#text(node.parts);
      case 'Interpolation':
        return call('str', this.#print(node.expression));
      case 'Heredoc':
        return call('heredoc', map({ syntax: node.syntax && quote(node.syntax), text: this.#text(node.parts) }));
      case 'Number':
        if (node.form === 'decimal' || node.form === 'float') return digits(node);
        return call('int', map({ radix: node.form === 'hex' ? '16' : '8', value: digits(node) }));
      case 'Boolean':
        return String(node.value);
      case 'Undef':
        return 'nil';
      case 'Default':
        return '(default)';
      case 'Regex':
        return call('regexp', quote(BEYOND_ASCII.test(node.pattern) ? `(?-imx:${node.pattern})` : node.pattern));
      case 'Array':
        return call('array', this.#all(node.elements));
      case 'Hash':
        return call('hash', this.#all(node.entries));
      case 'Entry':
        return call('=>', this.#print(node.key), this.#print(node.value));
      case 'Unary':
        if (node.operator === '-' && node.operand.type === 'Number')
          return `-${digits(node.operand)}`.replace(/^-0$/, '0');
        return call(node.operator === '*' ? 'unfold' : node.operator, this.#print(node.operand));
      case 'Binary':
      case 'Assignment':
      case 'Relationship':
        return call(node.operator, this.#print(node.left), this.#print(node.right));
      case 'Parenthesized':
        return call('paren', this.#print(node.expression));
      case 'Access':
        return call('access', this.#print(node.target), this.#all(node.keys));
      case 'Call':
        return this.#call(node.parentheses ? 'call' : 'invoke', this.#print(node.callee), node);
      case 'MethodCall':
        return this.#call('call-method', call('.', this.#print(node.receiver), this.#print(node.name)), node);
      case 'Lambda': {
        const params = this.parameters(node.parameters);
        return call('lambda', map({ params, returns: this.#optional(node.returnType), body: this.#body(node.body) }));
      }
      case 'If':
      case 'Unless':
        return this.#conditional(node);
      case 'Case':
        return call('case', this.#print(node.subject), list(this.#all(node.options)));
      case 'CaseOption':
        return `{:when ${list(this.#all(node.labels))} :then ${this.#body(node.body) ?? '[(nop)]'}}`;
      case 'Selector':
        return call('?', this.#print(node.subject), list(this.#all(node.entries)));
      case 'Resource': {
        const form = node.form === 'regular' ? undefined : quote(node.form);
        return call(
          'resource',
          map({ type: this.#print(node.resourceType), bodies: list(this.#all(node.bodies)), form }),
        );
      }
      case 'ResourceBody':
        return map({ title: this.#print(node.title), ops: list(this.#all(node.attributes)) });
      case 'Attribute':
        if (node.name.value === '*') return call('splat-hash', this.#print(node.value));
        return call(node.operator, quote(node.name.value), this.#print(node.value));
      case 'ResourceDefaults':
        return call(
          'resource-defaults',
          map({ type: this.#print(node.resourceType), ops: list(this.#all(node.attributes)) }),
        );
      case 'ResourceOverride':
        return call(
          'resource-override',
          map({ resources: this.#print(node.target), ops: list(this.#all(node.attributes)) }),
        );
      case 'Collector': {
        const query = call(node.exported ? 'exported-query' : 'virtual-query', this.#optional(node.query) ?? []);
        const ops = node.attributes.length > 0 ? list(this.#all(node.attributes)) : undefined;
        return call('collect', map({ type: this.#print(node.resourceType), query, ops }));
      }
      case 'ClassDefinition':
        return this.#definition('class', node);
      case 'DefineDefinition':
        return this.#definition('define', node);
      case 'FunctionDefinition':
        return this.#definition('function', node);
      case 'PlanDefinition':
        return this.#definition('plan', node);
      case 'NodeDefinition': {
        const matches = list(this.#all(node.matches));
        return call('node', map({ matches, parent: this.#optional(node.parent), body: this.#body(node.body) }));
      }
      case 'TypeAlias':
        return this.#typeAlias(node);
      case 'Apply':
        return call('apply', map({ args: list(this.#all(node.arguments)), body: this.#body(node.body) }));
      case 'EppText':
        return call('render-s', quote(node.value));
      case 'EppOutput': {
        const statements = node.block ? this.statements(node.block.statements) : [this.#print(node.expression)];
        return call('render', statements.length > 1 ? call('block', statements) : statements);
      }
      default:
        return '(nop)';
    }
  }
}
