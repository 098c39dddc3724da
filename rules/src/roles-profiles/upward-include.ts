import { defineRule, layerIn, layerModules } from '@pplint/linter/api';
import { classDeclarations, layerOfFile } from './layers.ts';

export default defineRule({
  name: 'upward_include',
  presets: ['roles-profiles'],
  summary: 'A component module includes a role or a profile, or a profile includes a role.',
  why: 'Roles use profiles and profiles use modules. A module that reaches up works at this site only.',
  mayBeWrong: "A module of the site's own may do the job of a profile under another name.",
  bad: { 'site/nginx/manifests/init.pp': 'class nginx { include profile::firewall }' },
  good: { 'site/profile/manifests/web.pp': 'class profile::web { include nginx, profile::firewall }' },
  options: layerModules,
  create(context) {
    const own = layerOfFile(context);
    if (own === undefined || own === 'role') return;
    for (const reference of classDeclarations(context)) {
      const layer = layerIn(context.project, reference.name, context.options);
      if (layer === 'component' || layer === own || reference.computed) continue;
      context.report({
        at: reference,
        message: `a ${own === 'profile' ? 'profile' : 'component module'} includes the ${layer} ${reference.name}`,
        help: layer === 'role' ? 'include the profiles that it needs instead' : 'include both from a profile or role',
      });
    }
  },
});
