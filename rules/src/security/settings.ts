import type { DataNode, Expression, Range, TextContext, Visitor } from '@pplint/linter/api';

/** A literal given to a name: an attribute, hash key, variable, parameter or Hiera key. */
export interface Setting {
  readonly name: string;
  readonly text: string;
  readonly isString: boolean;
  readonly at: Range;
}

/** The text of a string or heredoc, with `\0` for each interpolation. */
export function textOf(node: Expression): string | undefined {
  if (node.type === 'String') return node.value;
  if (node.type !== 'InterpolatedString' && node.type !== 'Heredoc') return undefined;
  return node.parts.map((part) => (part.type === 'Text' ? part.value : '\0')).join('');
}

/** Where a string's text stands. */
export const rangeOfText = (node: Expression): Range => (node.type === 'Heredoc' ? node.body : node);

/** The literals that an expression can come to. */
export function literalsOf(node: Expression | undefined): Omit<Setting, 'name'>[] {
  switch (node?.type) {
    case 'String':
    case 'Heredoc': {
      const text = textOf(node)!;
      return text.includes('\0') ? [] : [{ text, isString: true, at: rangeOfText(node) }];
    }
    case 'Name':
    case 'Boolean':
      return [{ text: String(node.value), isString: node.type === 'Name', at: node }];
    case 'Number':
      return [{ text: node.raw, isString: false, at: node }];
    case 'Selector':
      return node.entries.flatMap(({ value }) => literalsOf(value));
    case 'Parenthesized':
      return literalsOf(node.expression);
    case 'Call':
      return node.callee.type === 'TypeName' && node.callee.value === 'Sensitive' ? literalsOf(node.arguments[0]) : [];
    case 'MethodCall':
      return node.receiver.type === 'TypeName' && node.receiver.value === 'Sensitive'
        ? literalsOf(node.arguments[0])
        : [];
    default:
      return [];
  }
}

export function onSettingsInCode(isWanted: (name: string) => boolean, visit: (setting: Setting) => void): Visitor {
  const check = (name: string, value: Expression | undefined): void => {
    if (isWanted(name)) for (const literal of literalsOf(value)) visit({ name, ...literal });
  };
  return {
    Attribute: ({ name, value }) => check(name.value, value),
    Parameter: ({ variable, defaultValue }) => check(variable.name, defaultValue),
    Assignment: ({ left, right }) => left.type === 'Variable' && check(left.name, right),
    Hash({ entries }) {
      for (const { key, value } of entries) if (key.type === 'String' || key.type === 'Name') check(key.value, value);
    },
  };
}

/** Every scalar in a Hiera file, under the name of its key. One in a list has no name. */
export function settingsInData({ project, file }: TextContext): Setting[] {
  const settings: Setting[] = [];
  const seen = new Set<DataNode>();
  const visit = (node: DataNode, name: string): void => {
    if (seen.has(node)) return;
    seen.add(node);
    if (node.kind === 'list') for (const item of node.items) visit(item, '');
    if (node.kind === 'map') for (const entry of node.entries.values()) visit(entry.value, entry.name);
    if (node.kind === 'scalar')
      settings.push({ name, text: String(node.value), isString: typeof node.value === 'string', at: node });
  };
  for (const { name, value } of project.hiera.entries(file.path)?.values() ?? []) visit(value, name);
  return settings;
}

/** Examples and tests are full of made-up passwords and addresses. */
export function isSample({ file, project, module }: TextContext): boolean {
  const isIn = (directory: string): boolean => /^\/(examples?|spec|tests?)\//.test(file.path.slice(directory.length));
  return isIn(module()?.directory ?? project.root) || /\/spec\/(acceptance|fixtures)\//.test(file.path);
}
