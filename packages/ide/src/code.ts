import type { Analysis, Entity } from '@pplint/analysis';
import type { Edit, Range } from '@pplint/grammar';
import type { Location, Project, Resolution, SourceFile } from '@pplint/project';

/** One project, and what its names mean. */
export interface Code {
  readonly project: Project;
  readonly analysis: Analysis;
}

/** Edits refer to the files as they are now. Files are moved after that. */
export interface Change {
  readonly edits: readonly (Edit & Location)[];
  readonly create?: { readonly path: string; readonly text: string };
  readonly move?: { readonly from: string; readonly to: string };
}

/** A request that cannot be met. Its message is all that the user needs to see. */
export class Refusal extends Error {}

export const found = <Value>(resolution: Resolution<Value>): Value | undefined =>
  resolution.status === 'found' ? resolution.value : undefined;

/** A cursor just after a name is still on it. */
export const touches = (range: Range, offset: number): boolean => range.start <= offset && offset <= range.end;

export const overlaps = (a: Range, b: Range): boolean => a.start <= b.end && b.start <= a.end;

export const locationIn = (path: string, { start, end }: Range): Location => ({ path, start, end });

export const sameEntity = (a: Entity | undefined, b: Entity | undefined): boolean =>
  a && b ? a.kind === b.kind && a.name === b.name && sameEntity(a.owner, b.owner) : a === b;

/** Without the syntax that a reference carries. */
export const entityOf = ({ kind, name, owner }: Entity): Entity => ({ kind, name, owner: owner && entityOf(owner) });

/** Undefined for a file that is not Puppet code. */
export function sourceAt({ project }: Code, path: string): SourceFile | undefined {
  const kind = project.fileKind(path);
  return kind === 'manifest' || kind === 'plan' || kind === 'epp' ? project.source(path) : undefined;
}

/** The same, or the tree that stands for a YAML plan or a task's metadata. It has names, but no tokens to edit. */
export const treeAt = (code: Code, path: string): SourceFile | undefined =>
  sourceAt(code, path) ?? code.project.bolt.source(path);

export function uniqueLocations<Item extends Location>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [`${item.start} ${item.path}`, item])).values()];
}
