const DONE = 0x7fffffff;

/** Vertices by their numbers, and the arcs between them, which are numbered from 1 as they are added. */
export class Digraph {
  /** Each vertex has a linked list of arcs, in the order in which they were added. Arc 0 ends a list. */
  readonly #first: Int32Array;
  readonly #last: Int32Array;
  readonly #next: Int32Array;
  readonly #to: Int32Array;
  #arcs = 0;

  constructor(
    readonly size: number,
    maxArcs: number,
  ) {
    this.#first = new Int32Array(size);
    this.#last = new Int32Array(size);
    this.#next = new Int32Array(maxArcs + 1);
    this.#to = new Int32Array(maxArcs + 1);
  }

  add(from: number, to: number): void {
    const arc = ++this.#arcs;
    this.#to[arc] = to;
    if (this.#first[from] === 0) this.#first[from] = arc;
    else this.#next[this.#last[from]!] = arc;
    this.#last[from] = arc;
  }

  *arcsFrom(vertex: number): Generator<readonly [arc: number, to: number]> {
    for (let arc = this.#first[vertex]!; arc !== 0; arc = this.#next[arc]!) yield [arc, this.#to[arc]!];
  }

  /** The groups of vertices that can reach one another. Tarjan's algorithm, without recursion. */
  stronglyConnected(): number[][] {
    const order = new Int32Array(this.size);
    const lowest = new Int32Array(this.size);
    const pending = this.#first.slice();
    const open: number[] = [];
    /** The vertices with an arc to themselves. */
    const loops = new Set<number>();
    const groups: number[][] = [];
    const path: number[] = [];
    let count = 0;
    for (let root = 0; root < this.size; root++) {
      if (order[root] === 0 && pending[root] !== 0) path.push(root);
      while (path.length > 0) {
        const vertex = path[path.length - 1]!;
        if (order[vertex] === 0) {
          order[vertex] = lowest[vertex] = ++count;
          open.push(vertex);
        }
        const arc = pending[vertex]!;
        const to = this.#to[arc]!;
        if (arc !== 0 && order[to] === 0) path.push(to);
        else if (arc !== 0) {
          if (to === vertex) loops.add(vertex);
          lowest[vertex] = Math.min(lowest[vertex]!, lowest[to]!);
          pending[vertex] = this.#next[arc]!;
        } else {
          path.pop();
          if (lowest[vertex] !== order[vertex]) continue;
          if (open[open.length - 1] === vertex && !loops.has(vertex)) {
            lowest[open.pop()!] = DONE;
            continue;
          }
          const group = open.splice(open.lastIndexOf(vertex));
          for (const member of group) lowest[member] = DONE;
          groups.push(group);
        }
      }
    }
    return groups;
  }
}
