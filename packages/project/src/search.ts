import type { Inputs } from './inputs.ts';
import type { SourceFile } from './model.ts';

/** It may look at nothing but this one file. `source` parses it, which a look at the text can often spare. */
type Passes = (text: string, path: string, source: (path: string) => SourceFile | undefined) => boolean;

/** A kind of question that each file answers by itself, such as whether it holds some string. */
export interface FileTest {
  readonly name: string;
  readonly about: (subject: string) => Passes;
}

const testsByName = new Map<string, FileTest>();

/** The name is what the disk cache knows it by. */
export function defineFileTest(name: string, about: FileTest['about']): FileTest {
  const test = { name, about };
  testsByName.set(name, test);
  return test;
}

/**
 * Asks one question of many files. What rests on the answer outlives an edit to any of them, as long as that file
 * still answers as it did. Otherwise each edit would redo all that ever searched the project.
 */
export class Searches {
  readonly #inputs: Inputs;
  readonly #source: (path: string) => SourceFile | undefined;
  readonly #textsOf: (paths: readonly string[]) => readonly unknown[];

  constructor(inputs: Inputs, source: (path: string) => SourceFile | undefined) {
    this.#inputs = inputs;
    this.#source = source;
    this.#textsOf = inputs.memo((paths: readonly string[]) => paths.map((path) => inputs.read(path)));
  }

  /** The files that pass. Where more than `limit` do, it gives any `limit` of them. Pass the same array each time. */
  find(test: FileTest, subject: string, paths: readonly string[], limit = Infinity): readonly string[] {
    const inputs = this.#inputs;
    const passes = test.about(subject);
    const search = (among: readonly string[]): string[] => inputs.track(() => this.#scan(passes, among, limit)).value;
    const passing = search(paths);
    const telling = passing.length === limit ? passing : paths;
    inputs.restOnSearch(
      { test: test.name, subject, passing },
      () => this.#textsOf(telling),
      () => search(telling).join('\0') === passing.join('\0'),
    );
    return passing;
  }

  /** For a file that is known to pass. The caller stays fresh for as long as it does. */
  restOn({ name }: FileTest, subject: string, path: string): void {
    const inputs = this.#inputs;
    inputs.restOnSearch(
      { test: name, subject, passing: [path] },
      () => inputs.read(path),
      () => this.passes(name, subject, path),
    );
  }

  passes(test: string, subject: string, path: string): boolean {
    return this.#inputs.track(() => this.#scan(testsByName.get(test)!.about(subject), [path], 1)).value.length > 0;
  }

  #scan(passes: Passes, paths: readonly string[], limit: number): string[] {
    const texts = this.#textsOf(paths);
    const passing: string[] = [];
    for (let index = 0; index < paths.length && passing.length < limit; index++) {
      const text = texts[index];
      if (typeof text === 'string' && passes(text, paths[index]!, this.#source)) passing.push(paths[index]!);
    }
    return passing;
  }
}
