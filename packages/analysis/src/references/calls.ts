import type { Expression, Node } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Entity, Use } from '../model.ts';
import { flattened, literalText, unwrapped } from '../syntax.ts';
import type { Recorder } from './recorder.ts';

type Reader = (out: Recorder, call: Node, values: readonly Expression[]) => void;

const isReference = (node: Expression): boolean => node.type === 'Access' && node.target.type === 'TypeName';
const entriesOf = (node: Expression | undefined): readonly { key: Expression; value: Expression }[] =>
  node?.type === 'Hash' ? node.entries : [];

function classes(use: 'include' | 'contain' | 'require'): Reader {
  return (out, call, values) => {
    for (const value of flattened(values)) if (!isReference(value)) out.name('class', value, use, call);
  };
}

function each(kind: Entity['kind'], use: 'read' | 'test'): Reader {
  return (out, call, values) => {
    for (const value of flattened(values)) out.name(kind, value, use, call);
  };
}

function firstOf(kind: Entity['kind']): Reader {
  return (out, call, values) => {
    const names = flattened(values);
    for (const value of names) out.name(kind, value, names.length > 1 ? 'alternative' : 'read', call);
  };
}

const lookup: Reader = (out, call, [first]) => {
  if (!first) return;
  const name = first.type === 'Hash' ? first.entries.find(({ key }) => literalText(key) === 'name')?.value : first;
  if (name) firstOf('hieraKey')(out, call, [name]);
};

const epp: Reader = (out, call, [name, values]) => {
  if (name) out.keys(values, 'call', out.name('template', name, 'call', call));
};

/** In `a + b`, a value of `a` counts only if `b` lacks its key. */
function parametersIn(out: Recorder, written: Expression | undefined, use: Use, owner: Entity | undefined): void {
  const node = written && unwrapped(written);
  if (node?.type !== 'Binary' || node.operator !== '+') return out.keys(node, use, owner);
  parametersIn(out, node.left, 'defaults', owner);
  parametersIn(out, node.right, use, owner);
}

const runPlan: Reader = (out, call, [name, ...rest]) => {
  if (name) parametersIn(out, rest.at(-1), 'call', out.name('plan', name, 'call', call));
};

const runTask: Reader = (out, call, [name, , ...rest]) => {
  if (name) parametersIn(out, rest.at(-1), 'call', out.name('task', name, 'call', call));
};

const runTaskWith: Reader = (out, call, [name]) => {
  const result = 'lambda' in call ? call.lambda?.body.statements.at(-1) : undefined;
  if (name) parametersIn(out, result, 'call', out.name('task', name, 'call', call));
};

const sendsFile: Reader = (out, call, [name]) => void (name && out.name('boltFile', name, 'read', call));

/** Gives whatever takes the attributes of the resources with these titles. */
function declare(out: Recorder, call: Node, typeName: Expression, titles: readonly Expression[]): Entity[][] {
  const text = literalText(typeName);
  if (text !== undefined && normalName(text) === 'class') {
    return titles.map((title) => flattened([title]).flatMap((name) => out.name('class', name, 'declare', call) ?? []));
  }
  const owner = text?.startsWith('@')
    ? virtualType(out, call, typeName)
    : out.name('resourceType', typeName, 'declare', call);
  if (!owner) return [];
  for (const title of flattened(titles)) out.name('resource', title, 'declare', call, owner);
  return titles.map(() => [owner]);
}

/** `create_resources('@user', …)` */
function virtualType(out: Recorder, call: Node, written: Expression): Entity | undefined {
  const node = unwrapped(written);
  if (node.type !== 'String') return undefined;
  return out.name('resourceType', { ...node, value: node.value.replace(/^@+/, '') }, 'declare', call);
}

const createResources: Reader = (out, call, [typeName, instances, defaults]) => {
  if (!typeName) return;
  const entries = entriesOf(instances);
  const owners = declare(out, call, typeName, entries.length > 0 ? entries.map(({ key }) => key) : [NO_TITLE]);
  entries.forEach(({ value }, index) => owners[index]?.forEach((owner) => out.keys(value, 'declare', owner)));
  for (const owner of new Set(owners.flat())) out.keys(defaults, 'defaults', owner);
};

const ensureResource: Reader = (out, call, [typeName, title, attributes]) => {
  if (!typeName || !title) return;
  for (const owner of declare(out, call, typeName, [title]).flat()) out.keys(attributes, 'declare', owner);
};

const NO_TITLE: Expression = { type: 'Missing', start: 0, end: 0 };

function variableIn(out: Recorder, call: Node, node: Expression, text: string | undefined): void {
  const name = /^\$?((?:::)?\w*(?:::\w+)+)(?:\.|$)/.exec(text ?? '')?.[1];
  if (name) out.variable(node, name, 'test', call);
}

const defined: Reader = (out, call, values) => {
  for (const value of values) {
    const text = literalText(value);
    if (text?.startsWith('$')) variableIn(out, call, value, text);
    else if (text) for (const kind of ['class', 'resourceType'] as const) out.name(kind, value, 'test', call);
  }
};

const READERS = new Map(
  Object.entries<Reader>({
    include: classes('include'),
    contain: classes('contain'),
    require: classes('require'),
    template: each('template', 'read'),
    find_template: each('template', 'test'),
    epp,
    'stdlib::deferrable_epp': (out, call, [name]) => void (name && out.name('template', name, 'read', call)),
    file: firstOf('file'),
    binary_file: firstOf('file'),
    find_file: each('file', 'test'),
    lookup,
    hiera: lookup,
    hiera_array: lookup,
    hiera_hash: lookup,
    hiera_include: lookup,
    create_resources: createResources,
    ensure_resources: createResources,
    ensure_resource: ensureResource,
    run_plan: runPlan,
    run_task: runTask,
    run_task_with: runTaskWith,
    run_script: sendsFile,
    upload_file: sendsFile,
    defined,
    getvar: (out, call, [name]) => name && variableIn(out, call, name, literalText(name)),
    call: (out, call, [name]) => void (name && out.name('function', name, 'read', call)),
  }),
);

/** Records the names that a function takes as strings. */
export function referencesInCall(out: Recorder, name: string, call: Node, values: readonly Expression[]): void {
  READERS.get(name)?.(out, call, values);
}
