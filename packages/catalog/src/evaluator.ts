// Evaluates bodies, and replays those that have been evaluated with the same arguments and the same answers.
import { type FunctionSignature, types } from '@pplint/analysis';
import type { EncNode, NodeBlock, SourceFile } from '@pplint/project';
import { Frame, type FrameDetails, type Interpreter, OutOfSteps } from './body/frame.ts';
import { lookUpApart } from './body/hiera.ts';
import { bindArguments } from './body/parameters.ts';
import { BUDGETS } from './budgets.ts';
import type { Body } from './definitions.ts';
import { callByName } from './expressions/calls.ts';
import { evaluate, evaluateAll } from './expressions/evaluate.ts';
import { callInline, type PuppetFunction, runFunction } from './functions/in-puppet.ts';
import { ALWAYS, type Condition, NEVER } from './logic/condition.ts';
import { hashText, mix } from './logic/hashing.ts';
import { Memo } from './memo/memo.ts';
import type { Channel } from './memo/trace.ts';
import type { Policy, Universe } from './universe.ts';
import { fromNode } from './values/data.ts';
import { areSameItems, isSameType, isSameValue } from './values/same.ts';
import { giveSame } from './values/settings.ts';
import { hashOfTitle, keyOf, Series } from './values/symbols.ts';
import { type Primitive, Unknown, type Value } from './values/value.ts';
import type { Container } from './world/container.ts';
import { DO, Seat } from './world/operations.ts';
import type { FoundApart, LookupApart } from './world/records.ts';
import type { Bodies, Ending, Invocation, World } from './world/world.ts';

interface Returned extends Ending {
  readonly value: Value;
}

interface Looked extends Ending {
  readonly found: FoundApart;
}

function isSameLookup(a: LookupApart, b: LookupApart): boolean {
  if (a === b) return true;
  const [x, y] = [a.request, b.request];
  const isSameRequest = x.when === y.when && x.hasDefault === y.hasDefault && isSameValue(x.merge, y.merge);
  const isSameCaller = a.path === b.path && a.isAtTop === b.isAtTop && areSameItems(a.locals, b.locals, Object.is);
  return isSameRequest && isSameCaller && (x.type && y.type ? isSameType(x.type, y.type) : x.type === y.type);
}

const isSameInvocation = (a: Invocation, b: Invocation): boolean =>
  a.when === b.when && a.isEntry === b.isEntry && giveSame(a.settings, b.settings) && isSameValue(a.title, b.title);

type Simple = Primitive | Unknown;

const isSimple = (value: Value): value is Simple => typeof value !== 'object' || value instanceof Unknown;

const spell = (value: Simple, unknown: 'id' | 'hash'): string =>
  value instanceof Unknown ? `#${value[unknown]}` : (JSON.stringify(value) ?? '');

export class Evaluator implements Bodies, Interpreter {
  readonly evaluate = evaluate;
  readonly evaluateAll = evaluateAll;
  readonly callByName = callByName;
  readonly #isMemoOn: boolean;
  /** By the code that each is for. */
  readonly #memos = new Map<unknown, unknown>();

  constructor(
    readonly universe: Universe,
    readonly policy: Policy,
    isMemoOn: boolean,
    readonly trailOf: Interpreter['trailOf'],
    readonly journalOf: Interpreter['journalOf'],
  ) {
    this.#isMemoOn = isMemoOn;
  }

  run(world: World, container: Container, body: Body, invocation: Invocation): Ending {
    const memo = this.#memoFor<Invocation, Ending>(body, isSameInvocation);
    const { result, cell } = memo.run(keyOf(invocation.title), invocation, new Seat(world, container), (channel) =>
      this.#evaluateBody(channel, body, invocation),
    );
    world.cells.add(cell);
    return result;
  }

  /** The main manifests, after the variables of the ENC. */
  runMain(world: World, files: readonly SourceFile[], enc: EncNode | undefined): Ending {
    const name = files.map(({ path }) => path).join('\0');
    const series = (): Series => this.#series('', hashText('main'), ALWAYS);
    return this.#runTop(
      world,
      world.top,
      'main',
      name,
      enc,
      { kind: 'main', file: undefined, when: ALWAYS, series },
      (frame) => {
        for (const [variable, { key, value: node }] of enc?.parameters ?? []) {
          const { path } = enc!;
          const value = fromNode(node, path);
          frame.set(variable, { value, when: ALWAYS, path, range: key });
          frame.ask(DO.noteData, [{ key: '', value, node, path }]);
        }
        for (const file of files) {
          const { path } = frame;
          frame.moveTo(file);
          evaluateAll(frame, file.tree.statements);
          if (!frame.hasFailed) frame.path = path;
        }
      },
    );
  }

  runNode(world: World, container: Container, { file, node }: NodeBlock): Ending {
    const series = (): Series => this.#series('node', hashText('node'), ALWAYS);
    return this.#runTop(
      world,
      container,
      node,
      '',
      undefined,
      { kind: 'node', file, when: ALWAYS, series },
      (frame) => {
        // Puppet sets them to its own name for the definition.
        for (const name of ['title', 'name'])
          frame.bind(name, frame.universe.symbols.named("the node definition's name", types.string()), node);
        evaluateAll(frame, node.body.statements);
      },
    );
  }

  /** Helpers that ask about facts are called again and again with the same few arguments. */
  callFunction(caller: Frame, signature: FunctionSignature, values: readonly Value[]): Value {
    const source = signature.source as PuppetFunction;
    // What a function does inside another depends on that one, through the limit on recursion.
    if (caller.stack.length > 0 || source.file.recovered || !values.every(isSimple))
      return callInline(caller, signature, values);
    const name = values.map((value) => spell(value, 'id')).join();
    const { path: when } = caller;
    const series = (): Series =>
      this.universe.symbols.seriesOf(`${signature.name}(${name})`, () => {
        const hash = hashText(`${signature.name}(${values.map((value) => spell(value, 'hash'))})`);
        return new Series(hash, Math.max(0, ...values.map((value) => (value instanceof Unknown ? value.rank : 0))));
      });
    caller.publish();
    const memo = this.#memoFor<Condition, Returned>(source.node, Object.is);
    const { result, cell } = memo.run(name, when, caller, (channel) => {
      const frame = new Frame(this, channel, { kind: 'function', file: source.file, when, series });
      frame.trail?.add(...values);
      frame.stack.push({ name: `${signature.name}()`, path: when });
      let value: Value;
      return { ...endingOf(frame, () => (value = runFunction(frame, source, values))), value };
    });
    this.universe.project.inputs.use(cell);
    caller.usage.add(result.usage);
    caller.spend(result.steps);
    if (result.hasFailed) caller.path = NEVER;
    return result.value;
  }

  lookUp(world: World, container: Container, lookup: LookupApart): FoundApart {
    const { request, file, node, path: when, isAtTop } = lookup;
    const memo = this.#memoFor<LookupApart, Looked>(node, isSameLookup);
    const { result, cell } = memo.run(request.key, lookup, new Seat(world, container), (channel) => {
      const series = (): Series => this.#series(`lookup(${request.key})`, hashText(request.key), when);
      const frame = new Frame(this, channel, { kind: isAtTop ? 'function' : 'outside', file, when, series });
      frame.node = node;
      let found: FoundApart;
      return { ...endingOf(frame, () => (found = lookUpApart(frame, lookup))), found };
    });
    world.cells.add(cell);
    world.usages.push(result.usage);
    world.spend(result.steps);
    return result.found;
  }

  /** For a question that is asked of a finished catalog, in the scope of that container. */
  frameIn(world: World, container: Container): Frame {
    return new Frame(this, new Seat(world, container), {
      kind: 'outside',
      file: undefined,
      when: ALWAYS,
      series: () => new Series(2),
    });
  }

  #evaluateBody(channel: Channel<Seat>, body: Body, invocation: Invocation): Ending {
    this.universe.runs++;
    const { title, when } = invocation;
    const { name, file, node } = body;
    const series = (): Series =>
      this.#series(`${name}[${keyOf(title)}]`, mix(hashText(name), hashOfTitle(title)), when);
    const frame = new Frame(this, channel, {
      kind: node.type === 'ClassDefinition' ? 'class' : 'define',
      file,
      when,
      body,
      series,
    });
    return endingOf(frame, () => {
      frame.node = node.name;
      bindArguments(frame, body, invocation);
      if (!file.recovered) evaluateAll(frame, node.body.statements);
    });
  }

  #runTop(
    world: World,
    container: Container,
    code: unknown,
    name: string,
    input: unknown,
    details: FrameDetails,
    compute: (frame: Frame) => void,
  ): Ending {
    const { result, cell } = this.#memoFor<unknown, Ending>(code, Object.is).run(
      name,
      input,
      new Seat(world, container),
      (channel) => {
        const frame = new Frame(this, channel, details);
        return endingOf(frame, () => compute(frame));
      },
    );
    world.cells.add(cell);
    world.finish(container, result);
    return result;
  }

  #series(name: string, hash: number, when: Condition): Series {
    const { conditions, symbols } = this.universe;
    return symbols.seriesOf(
      `${when} ${name}`,
      () => new Series(mix(hash, conditions.hashOf(when)), conditions.atomOf(when)?.subject.rank),
    );
  }

  #memoFor<Input, Result>(code: unknown, isSameInput: (a: Input, b: Input) => boolean): Memo<Seat, Input, Result> {
    let memo = this.#memos.get(code) as Memo<Seat, Input, Result> | undefined;
    if (!memo) {
      memo = new Memo(this.universe.project.inputs, this.#isMemoOn ? isSameInput : undefined);
      this.#memos.set(code, memo);
    }
    return memo;
  }
}

/** A body that runs out of steps ends there, and the steps that it took then end the whole evaluation. */
function endingOf(frame: Frame, compute: () => unknown): Ending {
  try {
    compute();
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
  }
  frame.end();
  const { root, hasFailed, usage, steps } = frame;
  return { variables: root.variables, hasFailed, usage, steps: BUDGETS.steps - steps };
}
