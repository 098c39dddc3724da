// What a check asks of a pool of threads. The command line brings the pool.

/** One thread's way to do the items of a batch. Items, results and news are plain data. */
export interface Task<Item, Result, News = unknown> {
  run(item: Item): Result | Promise<Result>;
  /** This thread has done a part of the item's work already, so it takes that item first. */
  isAtHand?(this: void, item: Item): boolean;
  /** What a worker has to hand over besides the results. The main thread's task adopts it. */
  takeNews?(): News;
  adopt?(news: News): void;
}

export interface Batch<Subject, Item> {
  /** All that a worker needs in order to make the same task. */
  readonly subject: Subject;
  /** Neighbours go to one thread, so those that share most should stand together. */
  readonly items: readonly Item[];
  /** An item may take seconds. */
  readonly isSlow?: boolean;
}

export interface Pool<Subject> {
  /** Starts as many workers as that much work pays for, counted in files. Tells whether there are any. */
  prepareFor(work: number): Promise<boolean>;
  /** The results are in the order of the items, whoever did them. */
  map<Item, Result>(
    batch: Batch<Subject, Item>,
    task: Task<Item, Result>,
    onProgress?: (done: number) => void,
  ): Promise<Result[]>;
}

/** About how many files could be checked while one of these is evaluated. */
export const WORK_OF = { node: 8, loneClass: 2 };
