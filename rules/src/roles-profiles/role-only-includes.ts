import { defineRule, type Expression, layerIn, layerModules, type Resource } from '@pplint/linter/api';
import { resourceTypeOf } from '../shared/resources.ts';
import { classDeclarations } from './layers.ts';

/** Besides including, a role may tag its node, speak, and refuse a node that it does not fit. */
const ALLOWED_CALL = /^(?:include|contain|tag|notice|warning|fail)$|(?:^|::)(?:assert|requires?)(?:_|$)/;

/** An anchor only orders, and many sites have a type such as `system::role` that puts the role's name on the machine. */
function configuresNothing(resource: Resource): boolean {
  const type = resourceTypeOf(resource) ?? '';
  const isOnlyDescribed = resource.bodies.every(({ attributes }) =>
    attributes.every(({ name }) => /^(?:desc|description|ensure)$/.test(name.value)),
  );
  return type === 'anchor' || (type.endsWith('::role') && isOnlyDescribed);
}

/** Choosing between profiles and ordering them is a role's business. */
function offencesIn(statement: Expression): [Expression, string][] {
  switch (statement.type) {
    case 'If':
    case 'Unless': {
      const branches = [statement, ...(statement.type === 'If' ? statement.elsifs : []), statement.otherwise];
      return branches.flatMap((branch) => branch?.body.statements.flatMap(offencesIn) ?? []);
    }
    case 'Case':
      return statement.options.flatMap(({ body }) => body.statements.flatMap(offencesIn));
    case 'Relationship':
      return [statement.left, statement.right]
        .filter((side) => side.type !== 'Collector' || side.braces)
        .flatMap(offencesIn);
    case 'Resource':
      if (configuresNothing(statement)) return [];
      return [
        [
          statement.resourceType,
          resourceTypeOf(statement) === 'class' ? 'declares a class like a resource' : 'declares a resource',
        ],
      ];
    case 'ResourceDefaults':
    case 'Collector':
      return [
        [statement.resourceType, statement.type === 'Collector' ? 'collects resources' : 'sets resource defaults'],
      ];
    case 'ResourceOverride':
      return [[statement.target, 'overrides a resource']];
    case 'Assignment':
      return [[statement.left, 'sets a variable']];
    case 'Call':
    case 'MethodCall': {
      if (statement.lambda) return statement.lambda.body.statements.flatMap(offencesIn);
      const callee = statement.type === 'Call' ? statement.callee : statement.name;
      return callee.type === 'Name' && !ALLOWED_CALL.test(callee.value) ? [[callee, `calls ${callee.value}()`]] : [];
    }
    default:
      return [];
  }
}

export default defineRule({
  name: 'role_only_includes',
  presets: ['roles-profiles'],
  summary: 'A role does something other than include, choose between or order profiles.',
  why: 'Resources and data in a role cannot be reused by another role, and hide what the machine is for.',
  mayBeWrong: 'The site may name its roles and profiles in another way: give those names in the options.',
  bad: `class role::web { package { 'nginx': } }`,
  good: `class role::web { include profile::web }`,
  options: layerModules,
  create: (context) => ({
    ClassDefinition(node) {
      const { options, project, report } = context;
      const role = node.name.value;
      if (layerIn(project, role, options) !== 'role') return;
      for (const [at, offence] of node.body.statements.flatMap(offencesIn)) {
        report({ at, message: `the role ${role} ${offence}`, help: 'move this to a profile, and include that' });
      }
      for (const reference of classDeclarations(context)) {
        const { within, use, name, computed } = reference;
        if (within !== node || use === 'declare' || computed || layerIn(project, name, options) !== 'component')
          continue;
        report({
          at: reference,
          message: `the role ${role} includes ${name}, which is no profile`,
          help: 'include it from a profile',
        });
      }
    },
  }),
});
