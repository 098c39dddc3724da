import { withoutLeadingColons } from '@pplint/grammar/names';
import { FileQuery, type Project } from '@pplint/project';
import { variablesOf } from './scopes.ts';

const READS_FROM_OUTSIDE = new FileQuery({
  name: 'reads from outside',
  about(name, { source }) {
    const clue = new RegExp(String.raw`[$:{]${name}\b`);
    return (text, path) => {
      if (text.includes(`facts['${name}']`)) return true;
      const reads = clue.test(text) ? [...variablesOf(source(path)!).reads.values()] : [];
      return reads.some(
        ({ variable, bindings }) => bindings.length === 0 && withoutLeadingColons(variable.name) === name,
      );
    };
  },
});

/** Whether more than one of the files reads a variable or fact of that name which it does not set. */
export function sharedVariableIndex(project: Project, paths: () => readonly string[]): (name: string) => boolean {
  return project.inputs.memo((name: string) => READS_FROM_OUTSIDE.find(project, name, paths(), 2).length > 1);
}
