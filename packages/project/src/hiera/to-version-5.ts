// Rewrites a hiera.yaml of version 3 so that every lookup searches the same files in the same order.
import type { Edit, Range } from '@pplint/grammar';
import type { TextFile } from '../model.ts';
import { parentOf, relativePath, toAbsolute } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { type Line, withCommentsOf } from '../yaml/comments.ts';
import type { DataEntry, DataNode } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { asHieraReads } from './data-files.ts';
import { callsFunction } from './interpolation.ts';
import { type LevelText, version3Backends, version3Levels, version3MergeBehavior } from './level-texts.ts';

/** The edit, or what version 5 cannot say in the same way, each with the step that the user can take. */
export type Conversion = { readonly at: Range } & ({ readonly edit: Edit } | { readonly obstacles: readonly string[] });

const FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['yaml', 'data_hash: yaml_data'],
  ['json', 'data_hash: json_data'],
  ['hocon', 'data_hash: hocon_data'],
  ['eyaml', 'lookup_key: eyaml_lookup_key'],
]);

const CALLER = /%\{\s*(?:scope\(['"])?calling_(?:class|module)/;
const IS_ABSOLUTE = /^(?:\/|[a-z]:[\\/])/i;

/** Version 3's `calling_module` is just another name for the variable `module_name`. */
const inVersion5 = (text: string): string => text.replaceAll(/%\{\s*calling_module\s*\}/g, '%{module_name}');
const quoted = (text: string): string => JSON.stringify(inVersion5(text));

/** Of the backends that version 5 has, only eyaml reads further settings. */
function optionsOf(root: DataNode, backend: string): DataEntry[] {
  const settings = backend === 'eyaml' ? [...entriesOf(fieldOf(root, backend)).values()] : [];
  return settings.filter(({ name }) => name !== 'datadir' && name !== 'extension');
}

class Converter {
  readonly obstacles = new Set<string>();
  readonly #project: Project;
  readonly #directory: string;
  readonly #root: DataNode;
  readonly #mergeBehavior: string;

  constructor(project: Project, { path, text }: TextFile, root: DataNode) {
    this.#project = project;
    this.#directory = parentOf(path);
    this.#root = root;
    this.#mergeBehavior = version3MergeBehavior(root, text) ?? 'native';
  }

  /** One level for each backend, as version 3 asks one backend for all its files before it asks the next. */
  lines(): Line[] {
    const root = this.#root;
    this.#checkSettings();
    this.#checkData();
    const levels = version3Levels(root);
    const backends = version3Backends(root);
    const perBackend = levels.length / backends.length;
    return [
      { text: 'version: 5', from: [fieldOf(root, 'version')] },
      { text: 'hierarchy:', from: ['backends', 'hierarchy'].map((key) => entriesOf(root).get(key)?.key) },
      ...backends.flatMap((backend, index) =>
        this.#level(backend, index, levels.slice(index * perBackend, (index + 1) * perBackend)),
      ),
    ];
  }

  #level(backend: string, index: number, levels: readonly LevelText[]): Line[] {
    const root = this.#root;
    if (!FUNCTIONS.has(backend)) this.obstacles.add(`version 5 has no backend '${backend}': find a function for it`);
    const settings = entriesOf(root).get(backend);
    const datadir = entriesOf(settings?.value).get('datadir');
    const options = optionsOf(root, backend).map(({ name, key, value }) => {
      if (value.kind !== 'scalar' || value.value === null) this.obstacles.add(`write :${name} as a string`);
      const text = value.kind === 'scalar' && (typeof value.value === 'string' ? this.#text(value.value) : value.value);
      return { text: `      ${name}: ${text}`, from: [key] };
    });
    return [
      { text: `  - name: ${backend}`, from: [itemsOf(fieldOf(root, 'backends'))[index], settings?.key] },
      { text: `    ${FUNCTIONS.get(backend)}`, from: [] },
      { text: `    datadir: ${this.#text(this.#datadir(backend, stringOf(datadir?.value)))}`, from: [datadir?.key] },
      { text: '    paths:', from: [] },
      ...levels.flatMap(({ paths }) =>
        paths.map(({ at, text }) => ({ text: `      - ${this.#text(text)}`, from: [at] })),
      ),
      ...(options.length > 0 ? [{ text: '    options:', from: [] }, ...options] : []),
    ];
  }

  #text(text: string): string {
    if (CALLER.test(inVersion5(text)))
      this.obstacles.add(`version 5 does not know the calling class: take out '${text}'`);
    if (callsFunction(text)) this.obstacles.add(`version 5 calls no function in '${text}': use a variable`);
    return quoted(text);
  }

  /** In version 3 a relative one starts where Puppet runs, and in version 5 at the file. */
  #datadir(backend: string, written: string | undefined): string {
    if (written !== undefined && IS_ABSOLUTE.test(written)) return written;
    const { inputs, root } = this.#project;
    // By default it is the environment's `hieradata`.
    const datadir = written ?? (this.#directory === root ? 'hieradata' : '');
    const fixedPart = datadir.replace(/[^/]*%\{.*/s, '');
    if (fixedPart === '' || inputs.kind(toAbsolute(fixedPart, this.#directory)) !== 'directory')
      this.obstacles.add(`where ${backend} finds its data depends on the server: give it an absolute :datadir`);
    return datadir;
  }

  #checkSettings(): void {
    const root = this.#root;
    for (const key of ['backends', 'hierarchy']) {
      const value = fieldOf(root, key);
      const isUnset = value?.kind === 'scalar' && value.value === null;
      const names = itemsOf(value).map(stringOf);
      if (value && !isUnset && (names.length === 0 || !names.every(Boolean)))
        this.obstacles.add(`write :${key} as a list of strings`);
    }
    const backends = version3Backends(root);
    if (new Set(backends).size < backends.length) this.obstacles.add('name each backend once');
    if (this.#mergeBehavior !== 'native')
      this.obstacles.add(
        'version 5 has no :merge_behavior: give the merge to the calls of hiera_hash(), as lookup() takes it, and delete the setting',
      );
  }

  #checkData(): void {
    const { hiera, root } = this.#project;
    const path = hiera.dataFiles().find((each) => CALLER.test(this.#project.text(each)?.text ?? ''));
    if (path)
      this.obstacles.add(`version 5 does not know the calling class: take it out of ${relativePath(root, path)}`);
  }
}

/** Undefined unless the file is a hiera.yaml of version 3. */
export function toVersion5(project: Project, file: TextFile): Conversion | undefined {
  const written = project.data(file.path)?.root;
  if (written?.kind !== 'map') return undefined;
  const root = asHieraReads(written);
  const version = fieldOf(root, 'version');
  if (version && !(version.kind === 'scalar' && Number(version.value) === 3)) return undefined;

  const converter = new Converter(project, file, root);
  const edit = withCommentsOf(file, written, converter.lines());
  const at = file.lines.rangeOf(file.lines.lineAt(written.start));
  return converter.obstacles.size > 0 ? { at, obstacles: [...converter.obstacles] } : { at, edit };
}
