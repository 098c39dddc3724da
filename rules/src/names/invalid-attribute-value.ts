import {
  type Attribute,
  defineRule,
  literalText,
  type PuppetType,
  type Resource,
  type ResourceBody,
  type RuleContext,
} from '@pplint/linter/api';
import { normalName, types } from '@pplint/linter/shared-logic';
import { didYouMeanHelp, reportFault } from '../catalog/support.ts';
import { meant, reportIfReached } from './support.ts';

const MUTUALLY_EXCLUSIVE = ['content', 'source', 'target'];

function checkBody(context: RuleContext, typeName: string, resource: Resource, body: ResourceBody): void {
  const { analysis, file } = context;
  const defaults = resource.bodies.find(({ title }) => title.type === 'Default')?.attributes ?? [];
  const hasSplat = [...defaults, ...body.attributes].some(({ name }) => name.value === '*');
  const written = new Map<string, Attribute>();
  for (const attribute of [...(hasSplat ? [] : defaults), ...body.attributes])
    written.set(attribute.name.value, attribute);
  const attributes = new Map<string, PuppetType>();
  for (const [name, { value }] of written) attributes.set(name, analysis.typeOf(file, value));

  const title = analysis.typeOf(file, body.title);
  const mayBeNone = (title.kind === 'array' || title.kind === 'tuple') && title.min === 0;
  // A default for an exec's path is common, and one for a file's is all but unheard of.
  const complete = typeName === 'file' && !hasSplat;
  for (const each of title.kind === 'tuple' ? title.elements : [title]) {
    const values = { typeName, title: each.kind === 'string' ? each : types.unknown, attributes };
    const faults = analysis.checkAttributes({ ...values, complete });
    const certain = faults.length > 0 ? analysis.checkAttributes({ ...values, complete: false }) : [];
    for (const { attribute, message, help, suggestion } of faults) {
      const value = written.get(attribute ?? '')?.value ?? body.title;
      const involved = MUTUALLY_EXCLUSIVE.includes(attribute ?? '') ? MUTUALLY_EXCLUSIVE : [attribute ?? 'name'];
      const isMode = attribute === 'mode' && value.type === 'Number' && /^[0-7]{3,4}$/.test(value.raw);
      const quoted = isMode && { start: value.start, end: value.end, text: `'${value.raw.padStart(4, '0')}'` };
      reportIfReached(context, body, {
        at: value,
        message,
        help,
        fix: quoted ? { title: `Change to ${quoted.text}`, safety: 'suggestion', edits: [quoted] } : undefined,
        ...meant(context, value, literalText(value) ?? '', suggestion),
        unproven:
          resource.form !== 'regular' ||
          mayBeNone ||
          !certain.some((fault) => fault.message === message) ||
          involved.some((name) => analysis.isOverridden(typeName, name)),
      });
    }
  }
}

export default defineRule({
  name: 'invalid_attribute_value',
  summary: 'A built-in or Ruby resource type is given a value, or a combination of values, that it refuses.',
  why: 'The catalog compiles, and then the agent refuses all of it.',
  bad: `service { 'cron': ensure => present }`,
  good: `service { 'cron': ensure => running }`,
  severity: 'error',
  onBrokenCode: true,
  create: (context) => ({
    Resource(resource) {
      const typeName = normalName(literalText(resource.resourceType) ?? '::');
      if (typeName === 'class' || !/^\w+$/.test(typeName)) return;
      if (context.project.findResourceType(typeName).status !== 'found') return;
      for (const body of resource.bodies)
        if (body.title.type !== 'Default') checkBody(context, typeName, resource, body);
    },
  }),
  checkCatalog(context) {
    for (const fault of context.catalog.faults('attributeValue')) {
      reportFault(context, fault, {
        message: `${fault.message},`,
        help: didYouMeanHelp(fault.suggestion) ?? fault.help,
      });
    }
  },
});
