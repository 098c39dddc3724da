/** Where an evaluation starts. */
export interface EntryPoint {
  /** Unique in the project, and the same from run to run. */
  readonly id: string;
  readonly kind: 'node' | 'role' | 'class' | 'define';
  readonly name: string;
  /** The file that defines it. */
  readonly path: string;
}

/** What one entry point would get. */
export interface Catalog {
  readonly entryPoint: EntryPoint;
  /** Ids of the class and define entry points that this evaluation covered, so that they need none of their own. */
  readonly reached: readonly string[];
}

export interface Catalogs {
  /** Node definitions, ENC nodes and roles. */
  siteEntryPoints(): readonly EntryPoint[];
  /** The classes and defines of one manifest, to be evaluated alone if no site entry point reached them. */
  entryPointsIn(path: string): readonly EntryPoint[];
  /** Not cached: catalogs are large, so callers keep what they conclude from one. */
  evaluate(entryPoint: EntryPoint): Catalog;
}
