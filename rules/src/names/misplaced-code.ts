import { autoloadFile, defineRule } from '@pplint/linter/api';

const LOADED_BY_NAME = /^(?:(?:Class|Define|Function|Plan)Definition|TypeAlias)$/;

export default defineRule({
  name: 'misplaced_code',
  presets: ['recommended'],
  summary: "A module's file has code outside its class, or defines a name that belongs in another file.",
  why: 'Puppet refuses to load the file. A `}` that closes the class too early is the usual cause.',
  mayBeWrong: 'A file in a module may be meant only for `puppet apply`, and never be loaded by its name.',
  bad: { 'modules/ntp/manifests/init.pp': `class ntp {\n  package { 'ntp': }\n}\nservice { 'ntp': }` },
  good: { 'modules/ntp/manifests/init.pp': `class ntp {\n  package { 'ntp': }\n  service { 'ntp': }\n}` },
  severity: 'error',
  create({ analysis, file, project, report }) {
    const namespace = project.autoloadName(file.path);
    const definitions = namespace === undefined ? [] : analysis.definitions(file);
    // Any other file is never loaded for its name, and may be one for `puppet apply`.
    const own = definitions.find(({ name }) => name === namespace);
    if (!own || own.kind === 'node' || project.mainManifests().includes(file.path)) return;
    const found = analysis.locate({ kind: own.kind, name: own.name });
    if (found.status !== 'found' || found.value[0]?.path !== file.path) return;

    const outside = file.tree.statements.find(({ type }) => !LOADED_BY_NAME.test(type));
    if (outside) {
      const end = Math.min(outside.end, file.lines.rangeOf(file.lines.lineAt(outside.start)).end);
      report({
        at: { start: outside.start, end },
        message: `this is outside '${own.name}', so Puppet refuses the file`,
        help:
          outside.type === 'NodeDefinition'
            ? 'move it to the main manifest'
            : "move it inside, or look for a '}' too many",
      });
    }
    for (const { kind, name, start, end } of definitions) {
      if (kind === 'node' || kind === 'dataType' || name.startsWith(own.name)) continue;
      report({
        at: { start, end },
        message: `'${name}' does not belong with '${own.name}', so Puppet refuses the file`,
        help: `move it to ${name.split('::', 1)[0]}/${autoloadFile(kind, name)}`,
      });
    }
  },
});
