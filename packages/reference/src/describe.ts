import type { DocComment } from '@pplint/analysis';
import type { Described, Parameter } from './model.ts';

/** Joins a comment to the parameters that the code declares: those with a `@param` first, as Puppet Strings has it. */
export function describe(
  doc: Pick<DocComment, 'text' | 'tags'> | undefined,
  declared: readonly Omit<Parameter, 'text'>[] = [],
): Described {
  const bare = (name: string): string => name.replace(/^[*&]/, '');
  const byName = new Map(declared.map((parameter) => [bare(parameter.name), parameter]));
  const parameters = new Map<string, Parameter>();
  for (const { tag, name, types, text } of doc?.tags ?? []) {
    if (tag !== 'param' || name === undefined || parameters.has(bare(name))) continue;
    const parameter = byName.get(bare(name));
    parameters.set(bare(name), { name, ...parameter, type: parameter?.type ?? types ?? (parameter && 'Any'), text });
  }
  for (const [name, parameter] of byName) {
    if (!parameters.has(name)) parameters.set(name, { ...parameter, type: parameter.type ?? 'Any', text: '' });
  }
  const tags = (doc?.tags ?? []).filter(({ tag }) => tag !== 'param');
  return {
    text: doc?.text ?? '',
    tags: tags.map(({ tag, name, types, text }) => ({ tag, name, types, text })),
    parameters: [...parameters.values()],
  };
}

export const returnsOf = ({ tags }: Described, declared: string | undefined): string =>
  declared ?? tags.find(({ tag }) => tag === 'return')?.types ?? 'Any';
