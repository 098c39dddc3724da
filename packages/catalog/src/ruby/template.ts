// An ERB template, in the scope of the code that calls it.
import { didYouMean } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import {
  firstArgumentOf,
  isTemplateName,
  mayBeDefinedForTemplates,
  type RubyCall,
  type RubyNode,
  rubyChildrenOf,
  rubyNodesIn,
} from '@pplint/project/ruby';
import type { Frame } from '../body/frame.ts';
import { changeInPlace } from '../body/in-place.ts';
import { refuse } from '../body/refusals.ts';
import type { RuntimeScope } from '../body/scope.ts';
import { readAsInstanceVariable } from '../body/variables.ts';
import { NEVER } from '../logic/condition.ts';
import type { Refusal } from '../model.ts';
import { Output, skippedText } from '../values/output.ts';
import { isSameValue } from '../values/same.ts';
import { type Computed, UNSURE, type Value } from '../values/value.ts';
import { isKnownFactName } from '../world/facts.ts';
import { isOutput } from './effects.ts';
import { evaluateAll } from './evaluate.ts';
import { interpret } from './interpret.ts';
import { methodsOf } from './method-names.ts';
import { exported } from './mutation.ts';
import type { Message } from './objects.ts';
import type { Host, Run } from './run.ts';
import { hasVariable, nameIn, scopeOf } from './scope.ts';
import { readInstanceVariable } from './variables.ts';

type Program = RubyNode<'Program'>;

/** For each variable that the template never tests, the reads on which it calls a method that nil lacks. */
const neededIn = perObject((program: Program): Map<RubyNode, string> => {
  const methods = new Map<RubyNode, string>();
  const tested = new Set<string>();
  const printed = new Set<RubyNode>();
  for (const node of rubyNodesIn(program)) {
    if (node.type === 'Call' && isOutput(node)) printed.add(node.arguments_!);
    const isPlain =
      node.type === 'Call' ? node.name === 'to_s' : /^(?:Arguments|Parentheses|Statements)$/.test(node.type);
    for (const child of rubyChildrenOf(node)) {
      if (printed.has(node) && isPlain) printed.add(child);
      if (child.type !== 'InstanceVariableRead' || printed.has(child) || node.type === 'Statements') continue;
      const isReceiver = node.type === 'Call' && node.receiver === child && !node.isSafeNavigation();
      if (isReceiver && !methodsOf('NilClass')!.has(node.name)) methods.set(child, node.name);
      else if (node.type !== 'Arguments') tested.add(child.name);
    }
  }
  return new Map([...methods].filter(([read]) => !tested.has((read as RubyNode<'InstanceVariableRead'>).name)));
});

const firstReadOf = (program: Program, name: string): RubyNode =>
  rubyNodesIn(program).find((node) => node.type === 'InstanceVariableRead' && node.name === `@${name}`)!;

const isLiteralKey = (call: RubyCall): boolean => firstArgumentOf(call)?.type === 'String';

function namesInScope(scope: RuntimeScope | undefined): string[] {
  return scope ? [...scope.variables.keys(), ...namesInScope(scope.outer)] : [];
}

/** Shorter names are a slip away from too many others. */
const MIN_LENGTH = 4;

class TemplateHost implements Host {
  readonly isExact = false;
  readonly #unset = new Set<string>();

  constructor(
    readonly program: Program,
    readonly path: string,
    /** For a template that is a string in a manifest, which stands for every place in it. */
    readonly place: Range | undefined,
  ) {}

  moveTo({ frame }: Run, node: RubyNode): void {
    frame.filePath = this.path;
    frame.node = this.place ?? node;
  }

  readInstanceVariable(run: Run, name: string, node: RubyNode): Value {
    this.moveTo(run, node);
    const { value, unset } = readAsInstanceVariable(run.frame, name);
    if (node.type === 'Call') run.frame.trail?.add(value);
    const isNew = unset && !this.#unset.has(name) && !run.guard && !run.effects.writes.has(`@${name}`);
    if (isNew && node.type === 'InstanceVariableRead') this.#suspectUnset(run, name, node, unset === 'everywhere');
    return value;
  }

  #suspectUnset(run: Run, name: string, node: RubyNode, mayBeMisspelt: boolean): void {
    const { frame } = run;
    const method = neededIn(this.program).get(node);
    const meant = mayBeMisspelt && name.length >= MIN_LENGTH ? didYouMean(name, namesInScope(frame.scope)) : undefined;
    if (method === undefined && meant === undefined) return;
    this.#unset.add(name);
    // One finding stands for all of its reads, whichever of them a node gets to.
    if (method === undefined) this.moveTo(run, firstReadOf(this.program, name));
    frame.suspect(frame.locate(), { kind: 'unsetInTemplate', name, method, meant }, frame.path, { proof: 'doubtful' });
  }

  isHarmless({ frame }: Run, printed: RubyNode): boolean {
    let whole = printed;
    while (whole.type === 'Call' && whole.name === '[]' && whole.receiver && isLiteralKey(whole))
      whole = whole.receiver;
    if (whole.type !== 'InstanceVariableRead') return false;
    const name = whole.name.slice(1);
    return (
      isKnownFactName(frame.project, name) &&
      !namesInScope(frame.scope).includes(name) &&
      (whole === printed || !frame.policy.hasFacts)
    );
  }

  answer(run: Run, { name, node, values, block }: Message): Computed {
    if (name === 'scope') return scopeOf(run);
    if (name === 'has_variable?') return hasVariable(run, values[0]);
    const variable = /^@\w+$/.exec(nameIn(values[0]) ?? '')?.[0];
    if (variable && name === 'instance_variable_get') return readInstanceVariable(run, variable, node);
    const { frame } = run;
    const mayExist = run.guard || run.mayBePatched || isTemplateName(name, values.length === 0 && !block);
    // The check of the manifest knows the place within an inline template.
    if (!mayExist && !this.place && !mayBeDefinedForTemplates(frame.project, name))
      frame.suspect(frame.locate({ start: node.start, end: node.start + name.length }), { kind: 'bareName', name });
    return UNSURE;
  }

  refuse(run: Run, at: RubyNode, refusal: Refusal, values: readonly Value[]): void {
    const end = at.type === 'Call' && at.block?.type === 'Block' ? at.block.start : at.end;
    this.moveTo(run, at);
    refuse(run.frame, 'ruby', this.place ?? { start: at.start, end }, refusal, values);
  }

  raise({ frame }: Run, message: Value): void {
    frame.fail(frame.path, message);
  }
}

/** What a template changes in place is changed for its caller too. */
function keepChanges(run: Run): void {
  const { frame } = run;
  for (const [name, { original, held }] of frame.path === NEVER ? [] : run.lent) {
    const value = exported(run, held);
    if (!isSameValue(value, original)) changeInPlace(frame, name, original, value);
  }
}

/** `at` is the template's file, or the string that holds it. UNSURE if it cannot be followed to its end. */
export function renderErb(
  frame: Frame,
  program: Program,
  at: Location | Pick<Location, 'path'>,
  needsText: boolean,
): Computed {
  const host = new TemplateHost(program, at.path, 'start' in at ? at : undefined);
  return interpret(frame, host, program, (run) => {
    run.output = needsText ? new Output(frame) : undefined;
    host.moveTo(run, program);
    // ERB's own first and last statements make the text and give it.
    evaluateAll(run, program.statements.body.slice(1, -1));
    keepChanges(run);
    return run.output?.text() ?? skippedText(frame);
  });
}
