// Completion in YAML plans, task metadata and `bolt-project.yaml`.
import type { Entity } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import {
  baseName,
  entriesOf,
  fieldOf,
  parentOf,
  plainScalar,
  readJson,
  readYaml,
  stringOf,
  type TextFile,
} from '@pplint/project';
import type { Shape } from '@pplint/project/bolt';
import type { Code } from '../code.ts';
import { attributes, values } from '../completion/attributes.ts';
import type { Proposal, Proposals } from '../completion/model.ts';
import { dataTypes, functions, named } from '../completion/names.ts';
import { before, wordAround } from '../completion/words.ts';
import { excerpt } from '../markdown.ts';
import { type Place, placeAt, shapeOfFile } from './place.ts';

const STAND_IN = 'pplint_cursor';

/**
 * A file does not parse while a key is being typed. So the word is replaced, and finished in each way that it might be.
 * Keys come first, since a lone word also parses as the value of the line above.
 */
function* placesOf({ path, text }: TextFile, shape: Shape, { start, end }: Range): Generator<Place> {
  const isJson = path.endsWith('.json');
  const quote = /^["']/.exec(text.slice(end, end + 1))?.[0] ?? '';
  const closing = quote || (isJson ? '"' : '');
  for (const ending of isJson ? [':0', ':0,', '', ','].map((it) => closing + it).concat('') : [`${quote}: `, quote]) {
    const tried = text.slice(0, start) + STAND_IN + ending + text.slice(end + quote.length);
    const { root } = isJson ? readJson(tried) : readYaml(tried);
    if (root) yield placeAt(root, shape, start + 1);
  }
}

/** What a step's `parameters` go to, or those of one of its resources. */
function ownerOf({ entry, parent }: Place): Entity | undefined {
  if (entry?.name !== 'parameters' || !parent) return undefined;
  const { node } = parent;
  if (parent.parent?.entry?.name !== 'resources') {
    const kind = fieldOf(node, 'task') ? 'task' : 'plan';
    const name = stringOf(fieldOf(node, kind));
    return name === undefined ? undefined : { kind, name };
  }
  const type = stringOf(fieldOf(node, 'type')) ?? [...entriesOf(node).keys()].find((key) => key !== 'parameters');
  const name = type === 'class' ? stringOf(fieldOf(node, 'title') ?? fieldOf(node, type)) : type;
  return name === undefined ? undefined : { kind: type === 'class' ? 'class' : 'resourceType', name };
}

function keys(code: Code, map: Place): Proposal[] {
  const present = new Set(entriesOf(map.node).keys());
  const owner = ownerOf(map);
  // A step gives a plan its targets by a key of its own.
  if (owner?.kind === 'plan' && fieldOf(map.parent!.node, 'targets')) present.add('targets').add('nodes');
  if (owner) return attributes(code, owner, present);
  const { keys: known = {}, required = [] } = map.shape ?? {};
  return [...new Set([...required, ...Object.keys(known)])]
    .filter((name) => !present.has(name))
    .map((name) => ({ name, kind: 'attribute', detail: known[name]!.doc?.replaceAll('`', '') }));
}

const asValues = (names: readonly string[]): Proposal[] => names.map((name) => ({ name, kind: 'value' }));

function valuesAt(code: Code, file: TextFile, { shape, entry, parent }: Place, typed: string): Proposal[] {
  const owner = parent && entry && ownerOf(parent);
  if (owner) {
    // YAML would read a word such as `on` as something other than text.
    const isText = (name: string): boolean =>
      /^(?:true|false)$/.test(name) || stringOf(plainScalar(name, entry.key)) === name;
    return values(code, owner, entry.name).map((item) =>
      isText(item.name) ? item : { ...item, text: `'${item.name}'` },
    );
  }
  if (shape?.names === 'dataType') return dataTypes(code, file, typed);
  if (shape?.names === 'implementation') {
    const names = code.project.bolt.taskFilesIn(parentOf(file.path)).map(baseName);
    return names.filter((name) => !name.endsWith('.json')).map((name) => ({ name, kind: 'file' }));
  }
  if (shape?.names) return named(code, file, shape.names, typed);
  const isFlag = shape?.kinds?.includes('boolean') && !file.path.endsWith('.json');
  return asValues(shape?.values ?? (isFlag ? ['true', 'false'] : []));
}

/** The plan's parameters, the names of earlier steps, and what the block of code has set. */
function variables({ analysis, project }: Code, { path }: TextFile, offset: number): Proposal[] {
  const file = project.bolt.source(path)!;
  return analysis
    .variablesAt(file, offset)
    .filter(({ binding }) => binding.site.end < offset)
    .map(({ binding: { name, site } }) => {
      const type = site.type === 'Parameter' ? site.dataType : undefined;
      return { name, kind: 'variable', detail: type && excerpt(file.text.slice(type.start, type.end), 50) };
    });
}

export function proposalsInBolt(code: Code, file: TextFile, offset: number): Proposals | undefined {
  const { text, path } = file;
  const shape = shapeOfFile(code.project, path);
  if (!shape) return undefined;
  const isJson = path.endsWith('.json');
  const name = wordAround(text, offset, /\w/);
  const lead = before(file, name.start);
  if (!isJson && /(?:^|\s)#/.test(lead)) return undefined;
  if (code.project.bolt.kindOf(path) === 'yamlPlan') {
    if (/\$\{?$/.test(lead)) return { ...name, items: variables(code, file, offset) };
    if (/\$\{?\w+(?:\.\w+|\[[^\]]*\])*\.$/.test(lead))
      return { ...name, items: functions(code, file, '').map((item) => ({ ...item, snippet: undefined })) };
  }

  const word = wordAround(text, offset, /[\w:/.-]/);
  const isQuoted = /["']/.test(text[word.start - 1] ?? '');
  for (const place of placesOf(file, shape, word)) {
    const isWhole =
      place.shape?.names === 'dataType' || stringOf(place.isKey ? place.entry!.key : place.node) === STAND_IN;
    if (!isWhole) continue;
    const items = place.isKey ? keys(code, place.parent!) : valuesAt(code, file, place, text.slice(word.start, offset));
    const isBareKey = place.isKey && !isQuoted && !/^[ \t]*:/.test(text.slice(word.end, word.end + 80));
    const written = (item: Proposal): Proposal =>
      isBareKey ? { ...item, text: `${item.name}: `, leadsOn: true } : isQuoted ? { ...item, text: undefined } : item;
    if (items.length > 0) return { ...word, items: items.map(written) };
  }
  return undefined;
}
