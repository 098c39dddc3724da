import { defineRule, type SourceFile } from '@pplint/linter/api';
import { type ClassOrDefine, onClassOrDefine } from '../shared/definitions.ts';
import { within } from '../shared/edits.ts';
import { documentationOf, headerOf } from '../shared/parameter-docs.ts';
import { assertsPrivate } from '../shared/privacy.ts';

/** A line that opens with the name, as in `- $port: text`, `*port*` or `port - text`. An example's `port => 80` is none. */
const LISTED = /^[#*\-\s]*(?:(?:@param[ \t]+|[$[`*][$*]*)(\w+)(?!\w|\s*=[^=])|(\w+)[*`]*[ \t]*(?::(?!:)|-\s|$))/gm;

/** The parameters that a reader finds described, in the header in any usual form or in a comment on their own line. */
function describedIn(file: SourceFile, node: ClassOrDefine): Set<string | undefined> {
  const listed = headerOf(file, node).flatMap(({ text }) => Array.from(text.matchAll(LISTED), (it) => it[1] ?? it[2]));
  const remarks = within(file.comments, node.parameters!).filter(({ text }) => !text.includes('lint:'));
  const lines = new Set(remarks.map(({ start }) => file.lines.lineAt(start)));
  const beside = node.parameters!.items.filter(({ end }) => lines.has(file.lines.lineAt(end)));
  return new Set([...listed, ...beside.map(({ variable }) => variable.name)]);
}

export default defineRule({
  name: 'public_parameter',
  presets: ['roles-profiles'],
  summary: 'A parameter of a public class or defined type has no type or no description.',
  why: 'The parameters are what others write Hiera data against. `@api private` or `assert_private()` exempts a class.',
  mayBeWrong: 'The description may be in running text, or in another file.',
  bad: `class profile::web ($port) {}`,
  good: `# @param port Where it listens.\nclass profile::web (Integer $port) {}`,
  create: ({ file, report }) =>
    onClassOrDefine((node) => {
      if (!node.parameters?.items.length) return;
      const { entries, isPrivate } = documentationOf(file, node);
      if (isPrivate || assertsPrivate(node)) return;
      const described = describedIn(file, node);
      for (const { variable, dataType } of node.parameters.items) {
        const isDescribed = entries.has(variable.name) || described.has(variable.name);
        const lacks = [!dataType && 'type', !isDescribed && 'description'].filter(Boolean);
        if (lacks.length === 0) continue;
        report({
          at: variable,
          message: `the public parameter $${variable.name} has no ${lacks.join(' and no ')}`,
          help: `write a type before it, and "# @param ${variable.name} …" above ${node.name.value}`,
        });
      }
    }),
});
