import { baseName, type Project, type ProjectProblem, type Puppetfile } from '@pplint/project';

/** Whatever keeps one of the files that list modules or name a Forge from being read. */
export function listProblems(project: Project, more: readonly string[] = []): ProjectProblem[] {
  return [...new Set([...project.wishes().lists, ...more])].flatMap((path): readonly ProjectProblem[] => {
    const text = project.inputs.read(path);
    if (typeof text !== 'string')
      return text.failure === 'missing' ? [] : [{ path, start: 0, end: 0, message: text.message }];
    if (baseName(path) === 'Puppetfile') {
      const isOneLine = text.trimEnd().includes('\r') && !text.trimEnd().includes('\n');
      const message = 'the lines end in CR alone, so Ruby reads them as one';
      return isOneLine ? [{ path, start: 0, end: 0, message }] : project.puppetfile(path)!.problems;
    }
    const { errors, beyondLimit } = project.data(path)!;
    return (beyondLimit ? [{ start: 0, end: 0, message: beyondLimit }] : errors).map((error) => ({ ...error, path }));
  });
}

/** The lines for which r10k would deploy nothing. */
export function refusalsIn(puppetfile: Puppetfile | undefined): ProjectProblem[] {
  if (!puppetfile) return [];
  const { modules, faults, complete, resolvesDependencies } = puppetfile;
  const firsts = new Map(modules.toReversed().map((module) => [module.name, module]));
  const repeated = complete && !resolvesDependencies ? modules.filter((each) => firsts.get(each.name) !== each) : [];
  return [
    ...faults.filter(({ isRefused }) => isRefused),
    ...repeated.map((module) => ({ ...module, message: `module ${module.name} is listed twice` })),
  ];
}
