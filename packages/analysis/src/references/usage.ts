import { type InterpolatedString, type Node, walk } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { joinPath, type Project, type SourceFile } from '@pplint/project';
import type { Entity } from '../model.ts';
import { isDefinition } from '../syntax.ts';
import { referencesOf } from './collect.ts';

/** What a file may use. Names are in lower case. */
interface Mentions {
  readonly names: string[];
  /** Names with unknown parts, as the known pieces between them. */
  readonly outlines: (readonly string[])[];
}

const NAME = /^[\w:./@+-]+$/;
/** In YAML, Ruby or ERB. */
const WORD = /(?:[\w:./@+-]|[%#]\{[^}\n]{0,200}\})+/g;
const INTERPOLATION = /[%#]\{[^}]*\}/;
const FOREIGN_CODE = /\.(?:rb|erb|e?ya?ml)$/;

/** Undefined unless the pieces could make a name. One that says no more than "some template" is of its own module. */
function outlineOf([first = '', ...rest]: readonly string[], module: string | undefined): string[] | undefined {
  const text = first + rest.join('');
  if (!NAME.test(text) || !/\w/.test(text)) return undefined;
  const start = normalName(first);
  if (/^\w+(?:::|\/)/.test(start)) return [start, ...rest];
  if (start !== '' || !/::|\.e(?:rb|pp)$/.test(text)) return undefined;
  if (/\w/.test(text.replace(/\.e(?:rb|pp)$/, ''))) return ['', ...rest];
  return module === undefined ? undefined : [module, ...rest];
}

/** The known text between what is not known. `owner` is the class around the string. */
function piecesOf({ parts }: InterpolatedString, module: string | undefined, owner: string | undefined): string[] {
  const pieces = [''];
  for (const part of parts) {
    const variable = part.type === 'Interpolation' && part.expression.type === 'Variable' ? part.expression.name : '';
    const known = variable === 'module_name' ? module : variable === 'name' || variable === 'title' ? owner : undefined;
    const text = part.type === 'Text' ? part.value : known;
    if (text === undefined) pieces.push('');
    else pieces[pieces.length - 1] += text.toLowerCase();
  }
  return pieces;
}

function mentionsInCode(file: SourceFile, module: string | undefined): Mentions {
  const mentions: Mentions = { names: [], outlines: [] };
  const notWords = new Set<Node>();
  for (const { kind, name, use, computed, within, node } of referencesOf(file)) {
    if (node.type !== 'InterpolatedString') notWords.add(node);
    const isOwn = within && within.type !== 'NodeDefinition' && normalName(within.name.value) === name;
    const isOrdering = kind === 'class' && use === 'reference';
    if (computed || isOwn || isOrdering || ['parameter', 'variable', 'resource', 'file'].includes(kind)) continue;
    mentions.names.push(name.toLowerCase());
  }
  walk(file.tree, (node, ancestors) => {
    if (isDefinition(node) && node.type !== 'NodeDefinition') notWords.add(node.name);
    if (notWords.has(node)) return;
    if (node.type === 'String' || node.type === 'Name') {
      if (/::|\//.test(node.value) && NAME.test(node.value)) mentions.names.push(normalName(node.value));
    } else if (node.type === 'InterpolatedString') {
      const definition = ancestors.findLast(isDefinition);
      const owner = definition?.type === 'ClassDefinition' ? definition.name.value : undefined;
      const outline = outlineOf(piecesOf(node, module, owner), module);
      if (outline) mentions.outlines.push(outline);
    }
  });
  return mentions;
}

function mentionsInText(text: string, module: string | undefined): Mentions {
  const mentions: Mentions = { names: [], outlines: [] };
  const code = text.replaceAll(/^[ \t]*#(?!\{).*/gm, '').toLowerCase();
  for (const [word] of code.matchAll(WORD)) {
    const pieces = word.split(INTERPOLATION);
    const outline = pieces.length > 1 ? outlineOf(pieces, module) : undefined;
    if (outline) mentions.outlines.push(outline);
    else if (pieces.length === 1) mentions.names.push(normalName(word).replace(/^:|:$/g, ''));
    // Code in an interpolation can name things too.
    if (pieces.length > 1) mentions.names.push(...(word.match(/\w[\w:./@+-]*/g) ?? []));
  }
  return mentions;
}

function fitsOutline(name: string, pieces: readonly string[]): boolean {
  if (pieces.length === 1) return name === pieces[0];
  if (!name.startsWith(pieces[0]!) || !name.endsWith(pieces.at(-1)!)) return false;
  let at = 0;
  return pieces.every((piece) => (at = name.indexOf(piece, at)) !== -1);
}

function foreignPaths(project: Project): string[] {
  const modules = project.modules();
  const configs = [undefined, ...modules].flatMap((module) => project.hiera.config(module) ?? []);
  // A custom backend may read any file of its data directory.
  const directories = new Set([
    ...[undefined, ...modules].flatMap((module) => project.hiera.directories(module)),
    ...['data', 'hieradata', 'lib'].map((folder) => joinPath(project.root, folder)),
    ...modules.flatMap(({ directory }) =>
      ['data', 'lib', 'templates', 'plans'].map((folder) => joinPath(directory, folder)),
    ),
  ]);
  const below = [...directories].flatMap((directory) => project.filesBelow(directory));
  return [...new Set([...below.filter((path) => FOREIGN_CODE.test(path)), ...configs.map(({ path }) => path)])];
}

/** Errs toward "used": any mention of a name counts, whatever kind of thing it names. */
export function usageIndex(project: Project, codePaths: () => readonly string[]): (entity: Entity) => boolean {
  const mentionsIn = project.inputs.memo((path: string): Mentions => {
    const file = /\.e?pp$/.test(path) ? project.source(path) : undefined;
    const module = project.moduleOf(path)?.name;
    return file && !file.recovered
      ? mentionsInCode(file, module)
      : mentionsInText(project.text(path)?.text ?? '', module);
  });
  const index = project.inputs.lazy(() => {
    const all = [...codePaths(), ...foreignPaths(project)].map(mentionsIn);
    const fromEnc = project.encNodes().flatMap(({ classes }) => classes.map(({ name }) => name));
    const outlines = new Map<string, (readonly string[])[]>();
    for (const outline of all.flatMap((mentions) => mentions.outlines)) {
      const module = moduleNameIn(outline[0]!);
      if (!outlines.get(module)?.push(outline)) outlines.set(module, [outline]);
    }
    return { names: new Set([...all.flatMap((mentions) => mentions.names), ...fromEnc]), outlines };
  });
  return ({ name }) => {
    const { names, outlines } = index();
    const spellings = [name.toLowerCase(), name.toLowerCase().replace(/\.epp$/, '')];
    const candidates = [moduleNameIn(name), ''].flatMap((module) => outlines.get(module) ?? []);
    return spellings.some((text) => names.has(text) || candidates.some((outline) => fitsOutline(text, outline)));
  };
}

const moduleNameIn = (name: string): string => /^\w*/.exec(name)![0];
