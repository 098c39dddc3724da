// Early cutoff for a costly answer that many results share: if it is recomputed and equal, they stay valid. The disk
// cache keeps it too.
import { perObject } from '@pplint/base/collections';
import type { Project } from '../project-interface.ts';
import { type Asked, type Cell, CHANGED, SAME, type State } from './cell.ts';

type Value = string | number | boolean;
type Compute = (project: Project, key: string, hint?: never) => Value;

const computeByName = new Map<string, Compute>();

/** By name and key. */
const cellsOf = perObject((_project: Project) => new Map<string, Cell<Value>>());

const recallsOf = perObject((_project: Project): (() => void)[] => []);

class AskedOfProject implements Asked {
  readonly kind = 'project';

  constructor(
    readonly project: Project,
    readonly name: string,
    readonly key: string,
    readonly value: Value,
  ) {}

  record(): string {
    return JSON.stringify([this.name, this.key, this.value]);
  }

  verify(cell: Cell): State {
    if (this.project.inputs.stateBySources(cell) === SAME) return SAME;
    const again = freshCell(this.project, this.name, this.key, undefined, cell);
    if (again.value !== this.value || again.isHasty) return CHANGED;
    cell.sources = again.sources;
    return SAME;
  }
}

function enter(cell: Cell<Value>, asked: AskedOfProject): Cell<Value> {
  cell.value = asked.value;
  cell.verifier = asked;
  cell.ignoresPlaces = true;
  cellsOf(asked.project).set(`${asked.name} ${asked.key}`, cell);
  return cell;
}

function freshCell(project: Project, name: string, key: string, hint: unknown, outdated?: Cell): Cell<Value> {
  for (const recall of recallsOf(project).splice(0)) recall();
  const known = cellsOf(project).get(`${name} ${key}`);
  if (known && known !== outdated) {
    // `isFresh` may itself have computed and entered a newer cell, so look again before computing one.
    return project.inputs.isFresh(known) ? known : freshCell(project, name, key, hint, known);
  }
  const cell = project.inputs.track(() => computeByName.get(name)!(project, key, hint as never));
  return enter(cell, new AskedOfProject(project, name, key, cell.value));
}

/**
 * The name is what the disk cache knows it by. The value must not depend on comments or offsets, nor on the hint, which
 * may only make it quicker to find.
 */
export function defineProjectQuery<Result extends Value, Hint = never>(
  name: string,
  compute: (project: Project, key: string, hint?: Hint) => Result,
): (project: Project, key: string, hint?: Hint) => Result {
  computeByName.set(name, compute);
  return (project, key, hint) => project.inputs.use(freshCell(project, name, key, hint)) as Result;
}

/** Enters a query from the disk cache, so that it is not computed again while its sources are unchanged. */
export function recallProjectQuery(project: Project, cell: Cell, record: string): void {
  const [name, key, value] = JSON.parse(record) as [string, string, Value];
  enter(cell as Cell<Value>, new AskedOfProject(project, name, key, value));
}

/** Puts off loading the stored queries until one is asked, which a run that is wholly cached never does. */
export const recallProjectQueriesLater = (project: Project, recall: () => void): void =>
  void recallsOf(project).push(recall);

/** Cells from the disk cache are not told of later edits, so they must be dropped when their run ends. */
export function forgetProjectQueries(project: Project): void {
  cellsOf(project).clear();
  recallsOf(project).length = 0;
}
