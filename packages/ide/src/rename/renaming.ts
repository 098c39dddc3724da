import type { Entity } from '@pplint/analysis';
import { erbSyntaxError, type Location, type Project, relativePath } from '@pplint/project';
import { type Change, type Code, locationIn, Refusal, sourceAt, uniqueLocations } from '../code.ts';
import { isErb } from '../files.ts';

/** A place that may still use the old name, and that only a person can judge. */
export interface Doubt extends Location {
  readonly reason: string;
}

export interface Rename extends Change {
  readonly doubts: readonly Doubt[];
}

/** Throws a Refusal if the new name will not do. */
export type Renaming = (newName: string) => Rename;

export function renamed(edits: Change['edits'], doubts: readonly Doubt[], move?: Change['move']): Rename {
  return { edits: uniqueLocations(edits), doubts: uniqueLocations(doubts), move };
}

export function refuseThirdParty(project: Project, path: string, name: string): void {
  if (project.isThirdParty(path))
    throw new Refusal(`'${name}' belongs to an installed module, which the next install would overwrite.`);
}

function isBroken(code: Code, path: string): boolean | undefined {
  const { project } = code;
  const ofBolt = project.bolt.source(path);
  if (ofBolt) return ofBolt.recovered || ofBolt.errors.length > 0;
  if (isErb(project, path)) return erbSyntaxError(project.text(path)?.text ?? '') !== undefined;
  return project.fileKind(path) === 'hieraData' ? !project.data(path)?.readable : sourceAt(code, path)?.recovered;
}

/** Uses can hide in what the parser had to skip. */
export function refuseBrokenFiles(code: Code, paths: readonly string[]): void {
  const { project } = code;
  for (const path of new Set(paths)) {
    if (isBroken(code, path))
      throw new Refusal(
        `Fix the syntax error in ${relativePath(project.root, path)} first: it may hide uses of this name.`,
      );
  }
}

export function computedUses({ analysis }: Code, entity: Entity): Doubt[] {
  return analysis
    .findReferences(entity)
    .filter(({ reference }) => reference.computed)
    .map(({ file, reference }) => ({ ...locationIn(file.path, reference), reason: 'a computed name' }));
}
