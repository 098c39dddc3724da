import { defineRule, type Expression, layerModules } from '@pplint/linter/api';
import { layerOfFile } from './layers.ts';

const LOOKUP = /^(::)?(lookup|hiera(_array|_hash|_include)?)$/;

export default defineRule({
  name: 'lookup_in_module',
  summary: 'A component module calls `lookup()` or a `hiera` function.',
  why: 'Its inputs are then not all in its parameters, and a profile cannot set them.',
  bad: { 'site/nginx/manifests/init.pp': `class nginx { $port = lookup('web_port') }` },
  good: { 'site/nginx/manifests/init.pp': 'class nginx (Integer $port) {}' },
  options: layerModules,
  create(context) {
    const check = (at: Expression): void => {
      if (at.type !== 'Name' || !LOOKUP.test(at.value) || layerOfFile(context) !== 'component') return;
      context.report({
        at,
        message: `a component module calls ${at.value}()`,
        help: 'take the value as a parameter, and pass it from a profile',
      });
    };
    return { Call: ({ callee }) => check(callee), MethodCall: ({ name }) => check(name) };
  },
});
