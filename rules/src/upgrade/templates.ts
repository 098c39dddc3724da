import { type Analysis, type TextContext, walk } from '@pplint/linter/api';

/** Where manifests name this template, or build a name that could be its. */
export function callsOfTemplate({ analysis, file, module }: TextContext): ReturnType<Analysis['findReferences']> {
  const home = module();
  const name = home && `${home.name}/${file.path.slice(`${home.directory}/templates/`.length)}`;
  return name ? analysis.findReferences({ kind: 'template', name }) : [];
}

/**
 * Whether the code that renders this template may give it a variable of that name: in ERB through its own scope, in
 * EPP as an argument. If no call names the template, any manifest of its module may be the one.
 */
export function callerMaySet(context: TextContext, name: string): boolean {
  const { analysis, file, module, project } = context;
  const home = module();
  if (!home) return true;
  const calls = callsOfTemplate(context);
  const isInScope = calls.some(({ file: caller, reference }) =>
    analysis.variablesAt(caller, reference.start).some(({ binding }) => binding.name === name),
  );
  if (isInScope) return true;
  const callers = calls.some(({ reference }) => !reference.computed)
    ? calls.map((call) => call.file)
    : project
        .manifestsOf(home)
        .flatMap((path) => (project.text(path)?.text.includes(name) && project.source(path)) || []);
  return [...new Set(callers)].some((caller) => {
    let isSet = false;
    walk(caller.tree, (node) => {
      if (node.type === 'Entry') isSet ||= file.path.endsWith('.epp') && 'value' in node.key && node.key.value === name;
      if (node.type === 'Variable') isSet ||= node.name === name && analysis.variables(caller).bindings.has(node);
    });
    return isSet;
  });
}
