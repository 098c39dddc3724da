import { defineRule } from '@pplint/linter/api';
import { isTaggedPrivate } from '../shared/privacy.ts';
import { moduleNameOf } from './layers.ts';

const internal = { 'site/nginx/manifests/config.pp': '# @api private\nclass nginx::config {}' };

export default defineRule({
  name: 'private_class',
  presets: ['roles-profiles'],
  summary: "Code uses another module's class or defined type that is marked `@api private`.",
  why: 'Any release of that module may rename or remove it.',
  mayBeWrong: "The module's own manual may tell you to refer to the class, as that of apt does for `apt::update`.",
  bad: { ...internal, 'site/profile/manifests/web.pp': 'class profile::web { include nginx::config }' },
  good: { ...internal, 'site/nginx/manifests/init.pp': 'class nginx { contain nginx::config }' },
  create(context) {
    const { analysis, file, project, report } = context;
    for (const reference of analysis.references(file)) {
      const { kind, name, computed, use } = reference;
      if ((kind !== 'class' && kind !== 'resourceType') || computed || use === 'test' || !name.includes('::')) continue;
      if (moduleNameOf(name) === context.module()?.name) continue;
      const found = kind === 'class' ? project.findClass(name) : project.findDefine(name);
      if (
        found.status !== 'found' ||
        found.value.file === file ||
        !isTaggedPrivate(context.analysis, found.value.file, found.value.node)
      )
        continue;
      report({
        at: reference,
        message: `${name} is private to the module ${moduleNameOf(name)}`,
        related: [{ at: { ...found.value.node.name, path: found.value.file.path }, message: 'marked @api private' }],
        help: "use the module's public classes",
      });
    }
  },
});
