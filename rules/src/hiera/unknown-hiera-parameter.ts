import { type DataEntry, defineRule, type Fix, type TextContext } from '@pplint/linter/api';
import { entriesToCheck, hasParameter, meaningOf, parametersOf } from './keys.ts';
import { EXAMPLE_CONFIG } from './layer.ts';

const CLASS = 'class ntp (Array[String] $servers = []) { }\n';

/** The same parameter in the one other class of the module that has it. */
function movedTo({ analysis, project }: TextContext, owner: string, parameter: string): string | undefined {
  const holders = analysis.names('class', owner.split('::')[0]).filter((name) => {
    const isNear = name.startsWith(`${owner}::`) || owner.startsWith(`${name}::`);
    return isNear && hasParameter(project, name, parameter);
  });
  return holders.length === 1 ? `${holders[0]}::${parameter}` : undefined;
}

function renameFix({ file }: TextContext, { name, key }: DataEntry, meant: string): Fix | undefined {
  const text = file.text.slice(key.start, key.end);
  const edits = [{ start: key.start, end: key.end, text: text.replace(name, meant) }];
  return text.includes(name) ? { title: `Change to ${meant}`, safety: 'suggestion', edits } : undefined;
}

export default defineRule({
  name: 'unknown_hiera_parameter',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A Hiera key names a parameter that its class does not have, and nothing looks the key up.',
  why: 'Puppet ignores the key without a word, so the class runs with its default. The parameter is misspelt, or was renamed or moved.',
  mayBeWrong: 'Another tool may read the key, or the server may have another version of the class.',
  bad: {
    'hiera.yaml': EXAMPLE_CONFIG,
    'modules/ntp/manifests/init.pp': CLASS,
    'data/common.yaml': 'ntp::server: [time.example.com]\n',
  },
  good: {
    'hiera.yaml': EXAMPLE_CONFIG,
    'modules/ntp/manifests/init.pp': CLASS,
    'data/common.yaml': 'ntp::servers: [time.example.com]\n',
  },
  files: ['hieraData'],
  checkText(context) {
    for (const entry of entriesToCheck(context)) {
      const meaning = meaningOf(context, entry);
      if (meaning.kind !== 'notAParameter' || context.analysis.mayLookUp(entry.name)) continue;
      const { owner, parameter, node, file } = meaning;
      const near = parametersOf(node).nearest(parameter);
      const meant = near ? `${owner}::${near}` : movedTo(context, owner, parameter);
      context.report({
        at: entry.key,
        message: `class ${owner} has no parameter '${parameter}', and nothing looks up this key`,
        help: meant ? `did you mean ${meant}?` : 'remove the key, or add the parameter',
        related: [
          { at: { path: file.path, start: node.name.start, end: node.name.end }, message: 'the class is defined here' },
        ],
        fix: meant ? renameFix(context, entry, meant) : undefined,
      });
    }
  },
});
