// Early cutoff for files: a result that depends on one answer of a file survives the edits that do not change that
// answer.
import { perObject } from '@pplint/base/collections';
import type { Project } from '../project-interface.ts';
import { type Asked, Cell, CHANGED, MOVED, SAME, type State } from './cell.ts';
import type { Inputs } from './inputs.ts';

/** A fingerprint of what the file has to say, or whether it passes a test. Most files answer `false`. */
type Answer = string | boolean;
type Answers = ReadonlyMap<string, Answer>;

type Context = Pick<Project, 'inputs'>;

/** It may look at nothing but this one file. A look at the text can often spare the parsing. */
type Ask = (text: string, path: string) => Answer;

interface Definition<Given> {
  /** What the disk cache knows it by. */
  readonly name: string;
  readonly about: (subject: string, context: Given) => Ask;
  /**
   * The caller uses offsets in the files that answer. So if such a file is edited and answers the same, the state is
   * `MOVED`.
   */
  readonly hasPlaces?: boolean;
}

const definitions = new Map<string, Definition<Project>>();

/** Some files as they are now, and which of them have changed. */
interface Changes {
  readonly revision: number;
  readonly changed: readonly string[];
  readonly current: Cell;
}

const lastChanges = new WeakMap<Cell, Changes>();

function cellOfAll(reads: Cell[]): Cell {
  const cell = new Cell();
  cell.sources = reads;
  return cell;
}

/**
 * `files` is the cell of one file's text, or has such cells as its sources. Thousands of queries may share it, so the
 * answer is kept.
 */
function changesIn(inputs: Inputs, files: Cell): Changes {
  const known = lastChanges.get(files);
  if (known?.revision === inputs.revision) return known;
  const changed: string[] = [];
  const renewed = (read: Cell): Cell => {
    if (inputs.isFresh(read)) return read;
    changed.push(read.input!.path);
    return inputs.cellOf('read', read.input!.path);
  };
  const current = files.input ? renewed(files) : cellOfAll(files.sources.map(renewed));
  const changes = { revision: inputs.revision, changed, current: changed.length > 0 ? current : files };
  if (!files.input) lastChanges.set(files, changes);
  return changes;
}

const listsOf = perObject((_inputs: Inputs) => new WeakMap<readonly string[], Cell>());

function readAll(inputs: Inputs, paths: readonly string[]): Cell {
  if (paths.length === 1) return inputs.cellOf('read', paths[0]!);
  const lists = listsOf(inputs);
  const known = lists.get(paths);
  const files = known ? changesIn(inputs, known).current : cellOfAll(paths.map((path) => inputs.cellOf('read', path)));
  if (files !== known) lists.set(paths, files);
  return files;
}

interface Question<Given> {
  readonly definition: Definition<Given>;
  readonly subject: string;
  /** Those that are not `false`, by path. A fingerprint is worked out only once it is stored or compared. */
  answers: Answers | (() => Answers);
}

const answersTo = <Given>(question: Question<Given>): Answers =>
  typeof question.answers === 'function' ? (question.answers = question.answers()) : question.answers;

/** Verifies a file query by asking only the changed files again. Its cell has one source, which holds all the files. */
class AskedOfFiles<Given extends Context> implements Asked {
  readonly kind = 'file';

  /** A stored question stays JSON until one of its files changes. */
  constructor(
    readonly context: Given,
    readonly question: Question<Given> | string,
    readonly movesWithAnyEdit = false,
  ) {}

  record(): string {
    const { question } = this;
    if (typeof question === 'string') return question;
    return JSON.stringify([question.definition.name, question.subject, [...answersTo(question)]]);
  }

  verify(cell: Cell): State {
    const { inputs } = this.context;
    const { changed, current } = changesIn(inputs, cell.sources[0]!);
    if (changed.length === 0) return SAME;
    cell.sources = [current];
    const { value: state, isHasty } = inputs.track(() => this.#askAgain(changed));
    return isHasty ? CHANGED : state;
  }

  #askAgain(paths: readonly string[]): State {
    const question = typeof this.question === 'string' ? this.#parse(this.question) : this.question;
    const answers = answersTo(question);
    const ask = question.definition.about(question.subject, this.context);
    const answersAlike = (path: string): boolean => {
      const text = this.context.inputs.read(path);
      return typeof text === 'string' && ask(text, path) === (answers.get(path) ?? false);
    };
    if (!paths.every(answersAlike)) return CHANGED;
    return question.definition.hasPlaces && paths.some((path) => answers.has(path)) ? MOVED : SAME;
  }

  #parse(record: string): Question<Given> {
    const [name, subject, answers] = JSON.parse(record) as [string, string, [string, Answer][]];
    return { definition: definitions.get(name) as unknown as Definition<Given>, subject, answers: new Map(answers) };
  }
}

/** The verifier of a file query that was loaded from the disk cache. */
export const recallFileQuery = (project: Project, record: string): Asked => new AskedOfFiles(project, record);

/** A question that each file answers by itself, such as whether it holds some string. `Given` is a part of `Project`. */
export class FileQuery<Given extends Context = Project> {
  readonly #definition: Definition<Given>;

  constructor(definition: Definition<Given> & Pick<Definition<Project>, 'about'>) {
    this.#definition = definition;
    definitions.set(definition.name, definition);
  }

  /**
   * The files whose answer is not `false`, up to `limit`. Pass the same `paths` array each time: its cells are kept by
   * identity.
   */
  find(context: Given, subject: string, paths: readonly string[], limit = Infinity): readonly string[] {
    const { inputs } = context;
    const ask = this.#definition.about(subject, context);
    const files = readAll(inputs, paths);
    const reads = files.input ? [files] : files.sources;
    const answers = new Map<string, Answer>();
    inputs.track(() => {
      for (let index = 0; index < paths.length && answers.size < limit; index++) {
        const text = reads[index]!.value;
        const answer = typeof text === 'string' && ask(text, paths[index]!);
        if (answer) answers.set(paths[index]!, answer);
      }
    });
    const found = [...answers.keys()];
    this.restOn(context, subject, found.length === limit ? found : paths, answers);
    return found;
  }

  /** Records the dependency without asking the files, for a caller that already knows each answer that is not `false`. */
  restOn(context: Given, subject: string, paths: readonly string[], answers: Question<Given>['answers']): void {
    if (paths.length === 0) return;
    const { inputs } = context;
    const definition = this.#definition;
    const cell = cellOfAll([readAll(inputs, paths)]);
    cell.verifier = new AskedOfFiles(
      context,
      { definition, subject, answers },
      definition.hasPlaces && paths.length === 1,
    );
    cell.verifiedAt = inputs.revision;
    inputs.use(cell);
  }
}
