import type * as Ast from '../ast.ts';
import type { Dialect, SyntaxProblem } from '../parsed.ts';
import { MAX_DEPTH, Problems, TooDeep } from '../problems.ts';
import { childrenOf } from '../walk.ts';
import { DefinitionChecker } from './definitions.ts';
import { checkEffects } from './effects.ts';
import { checkHeredoc, checkKeys, checkNumber, type Parse } from './literals.ts';
import { checkAssignment, checkParameters, checkVariable } from './names.ts';
import { DEFINITION_LABELS, focusOf } from './places.ts';
import { regexFault } from './regex.ts';

// prettier-ignore
const VALUE_HOLDERS = new Set<Ast.NodeType>([
  'Array', 'Assignment', 'Attribute', 'Binary', 'Case', 'CaseOption', 'Elsif', 'EppOutput', 'If', 'Interpolation',
  'Parenthesized', 'Selector', 'Unary', 'Unless',
]);

interface Verdict {
  readonly errors: readonly SyntaxProblem[];
  readonly puppet8Errors: readonly SyntaxProblem[];
}

/** What `puppet parser validate` rejects in a file that parses. Throws TooDeep for a tree beyond the limit. */
export function validate(tree: Ast.Program, text: string, dialect: Dialect, parse: Parse): Verdict {
  const validator = new Validator(text, dialect, parse);
  validator.visit(tree);
  return { errors: validator.problems.list, puppet8Errors: validator.puppet8Problems.list };
}

type Check<Node> = (node: Node, validator: Validator) => void;

const checkCallable: Check<Exclude<Ast.Definition, Ast.NodeDefinition | Ast.TypeAlias>> = (node, validator) => {
  if (node.parameters) checkParameters(node.parameters, DEFINITION_LABELS[node.type], validator.problems);
  validator.definitions.check(node, validator.ancestors);
};

const CHECKS_BY_TYPE: { readonly [Type in Ast.NodeType]?: Check<Ast.NodeOf<Type>> } = {
  Attribute({ operator, arrow }, { problems, ancestors }) {
    if (operator !== '+>' || /^(?:Collector|ResourceOverride)$/.test(ancestors.at(-1)!.type)) return;
    problems.flag(arrow, 'misplaced_append', "'+>' works only in an override or a collector", { help: "write '=>'" });
  },
  Program({ parameters, statements }, { problems }) {
    if (parameters) checkParameters(parameters, 'template', problems);
    checkEffects(statements, true, problems);
  },
  Block({ statements }, { problems, ancestors }) {
    const owner = ancestors.at(-1)!.type;
    const hasValue = owner !== 'ClassDefinition' && owner !== 'DefineDefinition' && owner !== 'NodeDefinition';
    checkEffects(statements, hasValue, problems);
  },
  Assignment(node, { problems, ancestors }) {
    if (isInDefault(ancestors)) {
      problems.flag(node.operatorRange, 'invalid_assignment', "a parameter's default may not assign a variable");
    }
    checkAssignment(node, problems);
  },
  Call: ({ callee }, validator) => validator.checkCallee(callee),
  Resource: (node, validator) => validator.checkResource(node),
  Collector: (node, validator) => validator.checkCollector(node),
  Case: ({ options }, validator) => validator.checkDefaults(options.flatMap(({ labels }) => labels)),
  Selector: ({ entries }, validator) => validator.checkDefaults(entries.map(({ key }) => key)),
  Hash: (node, { text, puppet8Problems }) => checkKeys(node, text, puppet8Problems),
  Number: (node, { problems }) => checkNumber(node, problems),
  Heredoc: (node, { problems, parse }) => checkHeredoc(node, problems, parse),
  Regex(node, { problems }) {
    const fault = regexFault(node.pattern);
    if (fault) problems.flag(node, 'invalid_regex', `this regular expression is invalid: ${fault}`);
  },
  Lambda: ({ parameters }, { problems }) => checkParameters(parameters, 'lambda', problems),
  ClassDefinition: checkCallable,
  DefineDefinition: checkCallable,
  FunctionDefinition: checkCallable,
  PlanDefinition: checkCallable,
  NodeDefinition: (node, { definitions, ancestors }) => definitions.check(node, ancestors),
  TypeAlias: (node, { definitions, ancestors }) => definitions.check(node, ancestors),
};

const CHECKS = new Map(Object.entries(CHECKS_BY_TYPE)) as ReadonlyMap<string, Check<Ast.Node>>;

/** In a parameter's default, and in no lambda there. */
function isInDefault(ancestors: readonly Ast.Node[]): boolean {
  for (let index = ancestors.length - 1; index >= 0; index--) {
    const { type } = ancestors[index]!;
    if (type === 'Parameter' || type === 'Lambda') return type === 'Parameter';
  }
  return false;
}

const CHAINING_OPERATORS = new Set(['and', 'or', '+', '-', '*', '/', '%', '<<']);

const isChainLink = (node: Ast.Node): boolean =>
  node.type === 'Relationship' || (node.type === 'Binary' && CHAINING_OPERATORS.has(node.operator));

class Validator {
  readonly problems = new Problems();
  readonly puppet8Problems = new Problems();
  readonly ancestors: Ast.Node[] = [];
  readonly definitions: DefinitionChecker;
  readonly text: string;
  readonly parse: Parse;
  private readonly dialect: Dialect;
  private depth = 0;

  constructor(text: string, dialect: Dialect, parse: Parse) {
    this.text = text;
    this.parse = parse;
    this.dialect = dialect;
    this.definitions = new DefinitionChecker(this.problems, dialect === 'epp');
  }

  readonly visit = (node: Ast.Node): void => {
    const { type } = node;
    if (type === 'Variable') return checkVariable(node, this.problems);
    if (type === 'Name' || type === 'String' || type === 'TypeName' || type === 'Text') return;
    const { ancestors } = this;
    if (this.depth >= MAX_DEPTH) throw new TooDeep({ start: node.start, end: node.start + 1 });
    if (this.dialect === 'plan') this.checkInPlan(node);
    CHECKS.get(type)?.(node, this);
    const children = childrenOf(type);
    if (!children) return;
    const step = isChainLink(node) ? 0.5 : 1;
    this.depth += step;
    ancestors.push(node);
    children(node, this.visit);
    ancestors.pop();
    this.depth -= step;
  };

  checkCallee(callee: Ast.Expression): void {
    if (callee.type === 'Name' || (callee.type === 'Access' ? callee.target : callee).type === 'TypeName') return;
    const help =
      callee.type === 'EppText'
        ? "a template's parameters stand between pipes, at its very start"
        : "if '(' starts a new statement, put it on a line of its own";
    this.problems.flag(focusOf(callee), 'invalid_call', "'(' calls what stands before it, and this is no function", {
      help,
    });
  }

  checkResource({ form, resourceType, bodies }: Ast.Resource): void {
    if (form !== 'regular' && resourceType.type === 'Name' && resourceType.value === 'class') {
      this.problems.flag(resourceType, 'not_virtualizable', `a class cannot be ${form}`);
    }
    for (const { attributes } of bodies) {
      const second = attributes.filter(({ name }) => name.value === '*')[1];
      if (!second) continue;
      this.problems.flag(second.name, 'duplicate_splat', "a resource may have only one '* =>'", {
        help: "merge the hashes with '+'",
      });
    }
  }

  checkCollector(node: Ast.Collector): void {
    if (needsValue(node, this.ancestors)) {
      this.problems.flag(focusOf(node), 'not_a_value', 'a collector has no value, so it cannot be used here', {
        help: 'it can only stand alone, or beside a chaining arrow',
      });
    } else if (node.resourceType.type !== 'TypeName') {
      this.problems.flag(
        focusOf(node.resourceType),
        'invalid_collector',
        'a collector needs a capitalised resource type',
      );
    }
    const pending = node.query ? [node.query] : [];
    for (let query = pending.pop(); query; query = pending.pop()) {
      const operator = query.type === 'Binary' ? query.operator : undefined;
      if (query.type === 'Parenthesized') pending.push(query.expression);
      else if (query.type === 'Binary' && (operator === 'and' || operator === 'or'))
        pending.push(query.right, query.left);
      else if (
        operator !== '==' &&
        operator !== '!=' &&
        !/^(?:Variable|Name|Number|String|Boolean)$/.test(query.type)
      ) {
        const message = "a collector's query may use only '==', '!=', 'and' and 'or'";
        this.problems.flag(focusOf(query), 'invalid_query', message);
      }
    }
  }

  checkDefaults(labels: readonly Ast.Expression[]): void {
    const [first, second] = labels.filter(({ type }) => type === 'Default');
    if (!first || !second) return;
    this.problems.flag(second, 'duplicate_default', "there may be only one 'default' option", {
      related: [{ start: first.start, end: first.end, message: 'first here' }],
    });
  }

  private checkInPlan(node: Ast.Node): void {
    const inApply = (): boolean =>
      this.ancestors.some((each, index) => each.type === 'Apply' && each.body === this.ancestors[index + 1]);
    const reject = (at: Ast.Expression, message: string): void =>
      this.problems.flag(focusOf(at), 'not_in_plan', message);
    switch (node.type) {
      case 'ClassDefinition':
      case 'DefineDefinition':
        return reject(node, `a ${DEFINITION_LABELS[node.type]} cannot be defined in a plan's file`);
      case 'Apply':
        if (inApply()) reject(node, "one 'apply' block cannot stand inside another");
        return;
      case 'Collector':
      case 'NodeDefinition':
      case 'Relationship':
      case 'Resource':
      case 'ResourceDefaults':
      case 'ResourceOverride':
        if (!inApply()) reject(node, "in a plan, code that builds a catalog must stand inside an 'apply' block");
        else if (node.type === 'Collector' && node.exported) reject(node, 'a plan cannot collect exported resources');
        return;
      default:
    }
  }
}

/** Whether Puppet insists that `node` has a value. It overlooks arguments, titles and a selector's results. */
function needsValue(node: Ast.Expression, ancestors: readonly Ast.Node[]): boolean {
  const parent = ancestors.at(-1)!;
  if (parent.type === 'Entry') return ancestors.at(-2)!.type === 'Hash' || parent.key === node;
  return VALUE_HOLDERS.has(parent.type);
}
