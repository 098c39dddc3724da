import type { Range } from '@pplint/grammar';
import { type Code, locationIn, Refusal } from '../code.ts';
import { isErb } from '../files.ts';
import { canonical, withSiteBindings } from '../subject.ts';
import { targetAt } from '../target.ts';
import { renameDefinition } from './definition.ts';
import { renameHieraKey } from './hiera-key.ts';
import { refuseBrokenFiles, type Rename, type Renaming } from './renaming.ts';
import { renameVariable } from './variable.ts';

/** Throws a Refusal if what is there cannot be renamed. */
function renamingAt(code: Code, path: string, offset: number): Range & { readonly renaming: Renaming } {
  const target = targetAt(code, path, offset);
  if (!target) throw new Refusal('There is nothing here that pplint can rename.');
  const subject = canonical(code, target.subject);
  const { start, end } = target;
  switch (subject.kind) {
    case 'bound':
      // Of the key `a::b::c` only `c` is the parameter's name.
      return {
        start: Math.max(start, end - subject.name.length),
        end,
        renaming: renameVariable(code, withSiteBindings(code, subject), path),
      };
    case 'class':
    case 'resourceType':
    case 'function':
    case 'dataType':
    case 'plan':
      return { start, end, renaming: renameDefinition(code, subject, path) };
    case 'hieraKey':
      return { start, end, renaming: renameHieraKey(code, subject) };
    case 'template':
    case 'file':
    case 'resource':
      throw new Refusal('Files and resource titles cannot be renamed here.');
    default:
      throw new Refusal(`'${subject.name}' is not defined in this project's Puppet code.`);
  }
}

export function prepareRename(code: Code, path: string, offset: number): Range {
  const { start, end } = renamingAt(code, path, offset);
  return { start, end };
}

export function rename(code: Code, path: string, offset: number, typedName: string): Rename {
  const { renaming, end } = renamingAt(code, path, offset);
  const result = renaming(typedName.trim().replace(/^\$?(?:::)?/, ''));
  const { project } = code;
  if (
    isErb(project, path) &&
    result.edits.length > 0 &&
    !result.edits.some((edit) => edit.path === path && edit.end === end)
  )
    throw new Refusal('pplint cannot tell which code renders this template. Rename the variable where it is set.');
  const foreign = result.edits.find((edit) => project.isThirdParty(edit.path));
  if (foreign)
    throw new Refusal(`The installed module ${project.moduleOf(foreign.path)?.name} uses this name, and would break.`);
  refuseBrokenFiles(
    code,
    result.edits.map((edit) => edit.path),
  );
  // The range of a name that escapes hide is its whole string.
  const hidden = result.edits.filter(
    (edit) => !/^[\w:-]+$/.test(project.text(edit.path)!.text.slice(edit.start, edit.end)),
  );
  return {
    ...result,
    edits: result.edits.filter((edit) => !hidden.includes(edit)),
    doubts: [...result.doubts, ...hidden.map((edit) => ({ ...locationIn(edit.path, edit), reason: 'a string' }))],
  };
}
