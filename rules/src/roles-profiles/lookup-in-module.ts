import { defineRule, type Expression, layerModules, type Node, profileNamespaces } from '@pplint/linter/api';
import { layerOfFile } from './layers.ts';

const LOOKUP = /^(::)?(lookup|hiera(_array|_hash|_include)?)$/;

const profile = { 'site/profile/manifests/web.pp': 'class profile::web { include nginx }' };

export default defineRule({
  name: 'lookup_in_module',
  presets: ['roles-profiles'],
  summary: 'The body of a component module calls `lookup()` or a `hiera` function.',
  why: 'Its inputs are then not all in its parameters, and a profile cannot set them. A site without profiles is left alone, and so is the default of a parameter.',
  mayBeWrong: "A module of the site's own may do the job of a profile under another name.",
  bad: { ...profile, 'site/nginx/manifests/init.pp': `class nginx { $port = lookup('web_port') }` },
  good: { ...profile, 'site/nginx/manifests/init.pp': 'class nginx (Integer $port) {}' },
  options: layerModules,
  create(context) {
    const { project, options } = context;
    const check = (at: Expression, ancestors: readonly Node[]): void => {
      if (at.type !== 'Name' || !LOOKUP.test(at.value) || layerOfFile(context) !== 'component') return;
      // Where there are no profiles, the site's own modules do their job.
      const isUsedByProfiles = project.kind === 'module' || profileNamespaces(project, options).length > 0;
      if (!isUsedByProfiles || ancestors.some(({ type }) => type === 'Parameter')) return;
      context.report({
        at,
        message: `a component module calls ${at.value}()`,
        help: 'take the value as a parameter, and pass it from a profile',
      });
    };
    return {
      Call: ({ callee }, ancestors) => check(callee, ancestors),
      MethodCall: ({ name }, ancestors) => check(name, ancestors),
    };
  },
});
