import { UserError } from '@pplint/linter';
import { fits } from '../catalog/narrow.ts';
import type { Options } from '../command.ts';
import { PROJECT_OPTIONS } from '../open.ts';

export const COMPARISON_OPTIONS = {
  node: { value: 'NAME,...', help: 'Compare only these nodes, roles or classes' },
  ignore: { value: 'TYPE[TITLE],...', help: "Leave out these resources; '*' stands for any text" },
  containers: { help: 'Also show classes and defined types, with their parameters' },
  'no-cache': { help: 'Neither read nor write the cache' },
  ...PROJECT_OPTIONS,
} as const satisfies Options;

const REFERENCE = /^(?:@@)?([^[\]]+?)(?:\[(['"]?)(.*)\2\])?$/s;

/** A title may hold commas and brackets, so the list is parted only where a type follows. */
const BETWEEN_PATTERNS = /(?<=\]|^[\w:*, ]*),\s*(?=[\w:*]+(?:\[|,|$))/;

/** Whether a reference is one of those in the value of `--ignore`. A type alone stands for all its resources. */
export function ignoring(list: string | undefined): (reference: string) => boolean {
  const patterns = (list?.split(BETWEEN_PATTERNS) ?? []).map((pattern) => {
    const [, type, , title = '*'] = REFERENCE.exec(pattern.trim()) ?? [];
    if (!type) throw new UserError(`--ignore takes a resource such as 'File[/etc/motd]', not '${pattern}'`);
    return { type: type.toLowerCase().split('*'), title: title.split('*') };
  });
  return (reference) => {
    const [, type = '', , title = ''] = REFERENCE.exec(reference) ?? [];
    const plain = title.replaceAll(/\\(['\\])/g, '$1');
    return patterns.some((it) => fits(type.toLowerCase(), it.type) && fits(plain, it.title));
  };
}
