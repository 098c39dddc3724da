import { readDocText } from '@pplint/analysis';
import type { Module, Project, ResourceType, RubyFunction, Signature } from '@pplint/project';
import { describe, returnsOf } from './describe.ts';
import type { Described, Entry, Overload, Parameter } from './model.ts';

const described = (doc: string | undefined): Described => describe(readDocText(doc ?? ''));

/** The comment above each `dispatch`, in order. */
function dispatchComments(text: string): string[] {
  const comments: string[] = [];
  let above: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    const comment = /^\s*# ?(.*)/.exec(line)?.[1];
    if (/^\s*dispatch\b/.test(line)) comments.push(above.join('\n'));
    if (comment === undefined) above = [];
    else above.push(comment);
  }
  return comments;
}

function overloadOf(name: string, signature: Signature, comment: string): Overload {
  const parameters = signature.parameters.map(({ name: parameter, dataType, optional, repeated }) => ({
    name: `${repeated ? '*' : ''}${parameter}`,
    type: optional && !repeated ? `Optional[${dataType}]` : dataType,
  }));
  const block = signature.blockType ?? 'Callable';
  // Any Ruby method may be given a block.
  if (signature.block === 'required' || signature.blockType) {
    parameters.push({ name: '&block', type: signature.block === 'optional' ? `Optional[${block}]` : block });
  }
  const doc = describe(readDocText(comment), parameters);
  const written = parameters.map((it) => `${it.type} ${it.name.replace(/^[*&]?/, '$&$$')}`);
  return { ...doc, signature: `${name}(${written.join(', ')})`, returns: returnsOf(doc, signature.returnType) };
}

/** Puppet Strings allows a blank line between a function and its comment. */
function detachedComment(text: string): string | undefined {
  const lines = text
    .slice(0, Math.max(0, text.search(/^Puppet::Functions\.create_function/m)))
    .trimEnd()
    .split(/\r?\n/);
  const comment = lines.slice(lines.findLastIndex((line) => !line.startsWith('#')) + 1).join('\n');
  return comment.includes('# @') ? comment.replaceAll(/^# ?/gm, '') : undefined;
}

function functionEntry(project: Project, { name, doc: attached, legacy, signatures, location }: RubyFunction): Entry {
  const text = project.text(location!.path)?.text ?? '';
  const doc = attached ?? detachedComment(text);
  const whole = described(doc);
  const own = { text: '', tags: whole.tags.filter(({ tag }) => tag !== 'example'), parameters: whole.parameters };
  const comments = dispatchComments(text);
  const overloads =
    legacy || signatures.length === 0
      ? [{ ...own, signature: `${name}()`, returns: returnsOf(whole, undefined) }]
      : signatures.map((signature, index) => {
          const comment = comments.length === signatures.length ? comments[index]! : '';
          // Without a comment of its own, the only signature takes the function's tags.
          const tags = comment === '' && signatures.length === 1 ? /^@(?:param|return)\b.*(?:\n[ \t].*)*/gm : undefined;
          return overloadOf(name, signature, tags ? (doc?.match(tags)?.join('\n') ?? '') : comment);
        });
  return {
    kind: 'function',
    name,
    ...whole,
    parameters: [],
    language: legacy ? 'Ruby 3.x API' : 'Ruby 4.x API',
    overloads,
  };
}

function typeEntry({ name, doc, attributes, namevars }: ResourceType): Entry {
  const parameters = [...attributes.values()].map((attribute): Parameter => ({
    name: attribute.name,
    text: attribute.doc ?? '',
    type: attribute.dataType,
    default: attribute.defaultValue?.replace(/^:(?=\w+$)/, ''),
    values: attribute.values && [...attribute.values.literals, ...attribute.values.patterns.map((it) => `/${it}/`)],
    isProperty: attribute.kind === 'property',
    isNamevar: namevars.includes(attribute.name),
  }));
  return {
    kind: 'resourceType',
    name,
    ...described(doc),
    parameters: parameters.sort((a, b) => (a.name < b.name ? -1 : 1)),
  };
}

export function readRuby(project: Project, module: Module): Entry[] {
  const { resourceTypes, functions, dataTypes } = project.pluginsOf(module);
  return [
    ...resourceTypes.map(typeEntry),
    ...functions.map((each) => functionEntry(project, each)),
    ...dataTypes.map(({ name, doc }): Entry => ({ kind: 'dataType', name, ...described(doc) })),
  ];
}
