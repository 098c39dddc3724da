import {
  type Attribute,
  defineRule,
  literalText,
  normalName,
  type PuppetType,
  type Resource,
  type ResourceBody,
  type ResourceType,
  type RuleContext,
  types,
} from '@pplint/linter/api';
import { didYouMeanHelp, reportFault } from '../catalog/support.ts';
import { meant, reportIfReached } from './support.ts';

const MUTUALLY_EXCLUSIVE = ['content', 'source', 'target'];

const isSplat = ({ name }: Attribute): boolean => name.value === '*';

function checkBody(context: RuleContext, type: ResourceType, resource: Resource, body: ResourceBody): void {
  const { analysis, file } = context;
  const { name: typeName } = type;
  const defaults = resource.bodies.find(({ title }) => title.type === 'Default')?.attributes ?? [];
  const hasSplat = defaults.some(isSplat) || body.attributes.some(isSplat);
  const checked = analysis.checkedValues(type);
  const written = new Map<string, Attribute>();
  const attributes = new Map<string, PuppetType>();
  for (const attribute of hasSplat ? body.attributes : defaults.concat(body.attributes)) {
    const { value: name } = attribute.name;
    if (!checked.attributes.has(name)) continue;
    written.set(name, attribute);
    attributes.set(name, analysis.typeOf(file, attribute.value));
  }
  if (attributes.size === 0 && !checked.title) return;

  const title = analysis.typeOf(file, body.title);
  const mayBeNone = (title.kind === 'array' || title.kind === 'tuple') && title.min === 0;
  // A default for an exec's path is common, and one for a file's is all but unheard of.
  const complete = typeName === 'file' && !hasSplat;
  for (const each of title.kind === 'tuple' ? title.elements : [title]) {
    const values = { typeName, title: each.kind === 'string' ? each : types.unknown, attributes, complete };
    const faults = analysis.checkAttributes(values);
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
  presets: ['recommended'],
  summary: 'A built-in or Ruby resource type is given a value, or a combination of values, that it refuses.',
  why: 'The catalog compiles, and then the agent refuses all of it.',
  mayBeWrong:
    'A resource default that is not seen may complete the resource, and the agent may have another version of the type.',
  bad: `service { 'cron': ensure => present }`,
  good: `service { 'cron': ensure => running }`,
  severity: 'error',
  files: ['manifest', 'plan', 'yamlPlan'],
  onBrokenCode: true,
  create: (context) => ({
    Resource(resource) {
      const typeName = normalName(literalText(resource.resourceType) ?? '::');
      if (typeName === 'class' || !/^\w+$/.test(typeName)) return;
      const found = context.project.findResourceType(typeName);
      if (found.status !== 'found') return;
      for (const body of resource.bodies)
        if (body.title.type !== 'Default') checkBody(context, found.value, resource, body);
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
