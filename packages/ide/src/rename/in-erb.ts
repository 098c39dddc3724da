// What the rename of a variable must know of the templates that read it by its short name.
import { relativePath } from '@pplint/project';
import { type Code, locationIn, Refusal } from '../code.ts';
import type { Caller } from '../erb/callers.ts';
import { meaningAt, namesIn, type Template, templatesIn, templatesMentioning } from '../erb/templates.ts';
import { type Bound, isSameBound, isTopScope } from '../subject.ts';
import type { Doubt } from './renaming.ts';

const uses = (template: Template, name: string): boolean => namesIn(template).some((each) => each.name === name);

/**
 * Throws a Refusal if the new name would change what a template gives any caller. Otherwise it gives the places that
 * the edits may miss or harm. `paths` are the files that can see the variable.
 */
export function checkTemplates(code: Code, bound: Bound, newName: string, paths: ReadonlySet<string>): Doubt[] {
  const { project } = code;
  const oldName = bound.name;
  const home = project.moduleOf(bound.bindings[0].file.path);
  const near = [...paths].flatMap((path) => templatesIn(code, path));
  const mayBeRendered = ({ path }: Template): boolean => isTopScope(bound) || project.moduleOf(path) === home;
  const far = [oldName, newName].flatMap((name) => templatesMentioning(code, name)).filter(mayBeRendered);
  const sees = (caller: Caller): boolean => isSameBound(meaningAt(code, caller, oldName), bound);
  const isSet = (caller: Caller, name: string): boolean => meaningAt(code, caller, name).kind !== 'variable';
  /** Whether a nearer variable has the new name. */
  const isHidden = (caller: Caller): boolean => {
    const meaning = meaningAt(code, caller, newName);
    return meaning.kind === 'bound' && (isTopScope(bound) || !isTopScope(meaning));
  };
  const shown = (path: string): string => relativePath(project.root, path);
  const placeOf = ({ file, call }: Caller): string => `${shown(file.path)}:${file.lines.lineAt(call.start)}`;

  return [...near, ...far].flatMap((template): Doubt[] => {
    const { path, variables } = template;
    const [hasOld, hasNew] = [uses(template, oldName), uses(template, newName)];
    if (!hasOld && !hasNew && variables.unnamed.length === 0) return [];
    const callers = template.callers();
    const own = callers.filter((caller) => caller.isCertain && sees(caller));
    if (own.length === 0) {
      // A function of the site's own may render it.
      const mayRead = callers.some(sees) || !callers.some(({ isCertain }) => isCertain);
      const names = mayRead ? namesIn(template).filter(({ name }) => name === oldName) : [];
      return names.map((name) => ({ ...locationIn(path, name), reason: 'an ERB template that may read it' }));
    }
    if (own.some((caller) => (isHidden(caller) ? hasOld : hasNew)))
      throw new Refusal(`@${newName} already means something else in ${shown(path)}.`);
    const harmed = hasOld
      ? callers.filter((caller) => !sees(caller) && (isSet(caller, oldName) || isSet(caller, newName)))
      : [];
    const broken = harmed.find(({ isCertain }) => isCertain);
    if (broken) {
      const name = isSet(broken, oldName) ? oldName : newName;
      throw new Refusal(
        `${shown(path)} is also rendered at ${placeOf(broken)}, where @${name} is another variable. Give that caller a template of its own first, or rename both by hand.`,
      );
    }
    return [
      ...harmed.map(({ file, call }) => ({ ...locationIn(file.path, call), reason: `may render ${shown(path)} too` })),
      ...variables.unnamed.map((range) => ({ ...locationIn(path, range), reason: 'a computed name in ERB' })),
    ];
  });
}
