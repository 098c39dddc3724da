/** How a change comes to a node. */
export interface Reach {
  /** Whatever its facts are, the node has the class that the file holds or is used by. */
  readonly certain: boolean;
  readonly reason: string;
}

export interface FileReach extends Reach {
  readonly path: string;
}

export interface Reached {
  readonly name: string;
  readonly certain: boolean;
  /** One for each file that reaches it, the certain ones first. */
  readonly reasons: readonly FileReach[];
}

export interface ReachedNode extends Reached {
  readonly roles: readonly string[];
}

export interface Affected {
  readonly roles: readonly Reached[];
  readonly nodes: readonly ReachedNode[];
  /** How many nodes the site has. */
  readonly knownNodes: number;
  /** The files that go into no catalog. */
  readonly ignored: readonly string[];
  /** The files for which no node was found, although there may be some. */
  readonly unplaced: readonly { readonly path: string; readonly reason: string }[];
  /** What the answer assumes. */
  readonly notes: readonly string[];
}
