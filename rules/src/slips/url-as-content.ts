import { type Attribute, defineRule, type Node, type RuleContext } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { attributeOf, resourceTypeOf } from '../shared/resources.ts';
import { leadingText } from '../shared/words.ts';
import { valuesOf } from './support.ts';

function takesSource({ analysis }: RuleContext, resource: Node | undefined): boolean {
  const signature = analysis.signature({ kind: 'resourceType', name: resourceTypeOf(resource) ?? '' });
  return signature.status === 'found' && signature.value.parameters.has('source');
}

function canRename(context: RuleContext, ancestors: readonly Node[]): boolean {
  const body = ancestors.at(-1) as Node & { readonly attributes: readonly Attribute[] };
  return takesSource(context, body.type === 'ResourceBody' ? ancestors.at(-2) : body) && !attributeOf(body, 'source');
}

export default defineRule({
  name: 'url_as_content',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A `puppet://` address is given as `content`.',
  why: 'The file then holds the address itself. It is `source` that fetches a file.',
  mayBeWrong: 'The file may be meant to hold the address.',
  bad: `file { '/etc/motd': content => 'puppet:///modules/motd/motd' }`,
  good: `file { '/etc/motd': source => 'puppet:///modules/motd/motd' }`,
  fix: 'unsafe',
  fixSafety: 'The file then gets what the address names, and the run fails if that does not exist.',
  create: (context) => ({
    Attribute({ name, value }, ancestors) {
      if (name.value !== 'content') return;
      if (!valuesOf(context, value).every((it) => /^puppet:\/\/\S*$/.test(leadingText(it)))) return;
      context.report({
        at: name,
        message: 'this content is an address, which is written to the file and not fetched',
        help: "use source, or file('MODULE/NAME') for the text",
        fix: canRename(context, ancestors) ? unsafeFix('Use source', replace(name, 'source')) : undefined,
      });
    },
  }),
});
