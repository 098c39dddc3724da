import {
  type DataNode,
  defineRule,
  exactVersion,
  fieldOf,
  isVersionRange,
  itemsOf,
  meetsRange,
  stringOf,
  type TextContext,
} from '@pplint/linter/api';
import { exampleMetadata } from './example.ts';
import { shapeFaults } from './metadata-shape.ts';
import { isNull, moduleMetadata, REQUIRED_BY_PUPPET } from './module-metadata.ts';

const SLUG = /^[a-zA-Z0-9]+[-/][a-z][a-z0-9_]*$/;

/** What Puppet loads all the same, and the Forge or the module tool refuses. */
function reportForgeFaults({ report }: TextContext, root: DataNode): void {
  const check = (at: DataNode | undefined, isValid: (text: string) => boolean, message: string): void => {
    const text = stringOf(at);
    if (text !== undefined && !isValid(text)) report({ at: at!, message: `'${text}' ${message}`, unproven: true });
  };
  const [dependencies, requirements] = ['dependencies', 'requirements'].map((key) => itemsOf(fieldOf(root, key)));
  for (const item of [root, ...dependencies!])
    check(fieldOf(item, 'name'), (text) => SLUG.test(text), 'is not of the form owner-name');
  check(
    fieldOf(root, 'version'),
    (text) => exactVersion(text) !== undefined && /^\d\S*$/.test(text),
    'is no version of the form 1.2.3',
  );
  for (const item of [...dependencies!, ...requirements!]) {
    check(
      fieldOf(item, 'version_requirement'),
      (text) => isVersionRange(text) && !text.startsWith('v'),
      "is no version range, such as '>= 1.2.0 < 2.0.0'",
    );
    check(fieldOf(item, 'version_requirement'), (text) => meetsRange(text, '*') !== false, 'allows no version');
  }
}

export default defineRule({
  name: 'invalid_metadata',
  presets: ['recommended'],
  summary:
    '`metadata.json` lacks a field that Puppet requires, or has a field of the wrong shape, or a malformed name, version or range.',
  why: 'Without a required field, Puppet leaves the whole module out of the environment. The Forge, `puppet module` or the tools that test modules refuse the rest.',
  mayBeWrong: 'A warning does not keep Puppet from loading the module, and matters only to the Forge and to tools.',
  bad: { 'site/profile/metadata.json': '{ "name": "example-profile", "version": "1.0.0" }\n' },
  good: { 'site/profile/metadata.json': exampleMetadata('profile') },
  severity: 'error',
  files: ['metadata'],
  checkText(context) {
    const { report } = context;
    const metadata = moduleMetadata(context);
    if (!metadata) return;
    const { root } = metadata;
    const at = { start: root?.start ?? 0, end: root ? root.start + 1 : 0 };
    if (root?.kind !== 'map') return report({ at, message: 'metadata.json must hold a JSON object', unproven: !root });
    if (root.entries.size === 0) return;
    const missing = REQUIRED_BY_PUPPET.filter((key) => {
      const value = fieldOf(root, key);
      return !value || isNull(value);
    });
    if (missing.length > 0)
      report({
        at,
        message: `metadata.json has no ${missing.map((key) => `"${key}"`).join(', ')}, so Puppet does not load the module`,
      });
    const dependencies = fieldOf(root, 'dependencies');
    if (dependencies && dependencies.kind !== 'list' && !missing.includes('dependencies')) {
      report({ at: root.entries.get('dependencies')!.key, message: '"dependencies" must be a list' });
    }
    for (const item of dependencies?.kind === 'list' ? dependencies.items : []) {
      const range = fieldOf(item, 'version_requirement');
      const isRangeText = !range || (range.kind === 'scalar' && typeof (range.value ?? '') === 'string');
      if (stringOf(fieldOf(item, 'name')) && isRangeText) continue;
      report({
        at: item,
        message: 'a dependency is an object with the strings "name" and "version_requirement"',
        unproven: item.kind === 'map',
      });
    }
    reportForgeFaults(context, root);
    for (const { at, message } of shapeFaults(root)) report({ at, message, unproven: true });
  },
});
