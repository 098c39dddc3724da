import { dialectOf, Lines } from '@pplint/grammar';
import { GitIgnore } from './gitignore.ts';
import type { Obstacle } from './host.ts';
import { digestOf } from './queries/cell.ts';
import { FileQuery } from './queries/file-query.ts';
import type { Inputs, Memo } from './queries/inputs.ts';
import type { SourceFile, TextFile } from './model.ts';
import { isInside, parentOf, upwardFrom } from './paths.ts';
import { hasSkeleton, Skeleton } from './skeleton.ts';
import { ParsedFile } from './source-file.ts';
import { filesIn } from './walk.ts';
import type { DataDocument, DataFormat } from './yaml/model.ts';
import { readJson } from './yaml/read-json.ts';
import { readYaml } from './yaml/read-yaml.ts';

const meaningOf = (text: string, path: string): string => digestOf(new Skeleton(text, dialectOf(path)).text);

/** A manifest whose comments or spacing were edited has only moved. */
const MEANING = new FileQuery<Pick<Files, 'inputs'>>({ name: 'meaning', about: () => meaningOf, hasPlaces: true });

/** A function of its own, so that it holds on to the text and not to the tree. */
const meaningLater =
  ({ path, text }: TextFile) =>
  (): Map<string, string> =>
    new Map([[path, meaningOf(text, path)]]);

/** Each file, read and parsed once for all the projects of a workspace. */
export class Files {
  readonly inputs: Inputs;
  readonly gitIgnore: GitIgnore;
  readonly text: (path: string) => TextFile | undefined;
  readonly source: Memo<string, SourceFile | undefined>;
  /** Without a format, the extension tells. */
  readonly data: (path: string, format?: DataFormat) => DataDocument | undefined;
  /** Every file below the directory, at any depth, except hidden ones. */
  readonly below: (directory: string) => readonly string[];

  constructor(inputs: Inputs) {
    this.inputs = inputs;
    this.gitIgnore = new GitIgnore(inputs);
    this.text = inputs.memo((path) => {
      const text = inputs.read(path);
      return typeof text === 'string' ? { path, text, lines: new Lines(text) } : undefined;
    });
    this.source = inputs.memo((path) => {
      const text = inputs.track(() => this.text(path));
      const file = text.value && new ParsedFile(text.value, dialectOf(path));
      if (file && hasSkeleton(file)) MEANING.restOn(this, '', [path], meaningLater(file));
      else inputs.use(text);
      return file;
    });
    const reader = (read: (text: string) => DataDocument): Memo<string, DataDocument | undefined> =>
      inputs.memo((path) => {
        const file = this.text(path);
        return file && read(file.text);
      });
    const readers = { yaml: reader(readYaml), json: reader(readJson) };
    this.data = (path, format = path.endsWith('.json') ? 'json' : 'yaml') => readers[format](path);
    this.below = inputs.memo((directory) => filesIn(inputs, directory, (name) => name.startsWith('.')));
  }

  /** Whether the directory really lies outside what the user chose to have read. */
  isOutside(directory: string): boolean {
    return this.inputs.obstacles(directory)[0]?.failure === 'outside';
  }

  /** Why a file or folder that is there cannot be read. */
  obstacleAt(path: string): Obstacle | undefined {
    const kind = this.inputs.kind(path);
    if (kind !== 'file') return this.inputs.obstacles(kind ? path : parentOf(path)).find((each) => each.path === path);
    const text = this.inputs.read(path);
    return typeof text === 'string' ? undefined : { path, ...text };
  }

  /** Whether a path that is not in the checkout may exist on the server: git ignores it, or a link or submodule leads there. */
  mayExistUnseen(root: string, path: string): boolean {
    const { inputs } = this;
    if (!isInside(root, path) || this.gitIgnore.ignoresBelow(root, path, 'file')) return true;
    for (const current of upwardFrom(path)) {
      if (inputs.kind(current)) return inputs.kind(current) === 'directory' && inputs.list(current).length === 0;
      if (inputs.realPath(current) !== current) return true;
    }
    return false;
  }
}
