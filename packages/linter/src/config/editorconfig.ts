// The package `editorconfig` takes 22 ms to load and read one file, against 7 ms for these two libraries, and takes a
// comment after a value for a part of it.
import { type Inputs, joinPath, matchInTime, parentOf, relativePath } from '@pplint/project';
import parseIni from 'ini-simple-parser';
import picomatch from 'picomatch/posix';

export interface Widths {
  readonly indentWidth: number | undefined;
  readonly lineWidth: number | undefined;
}

interface Section {
  readonly matches: (path: string) => boolean;
  readonly properties: Readonly<Record<string, string>>;
}

const lowerCased = (values: object): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key.toLowerCase(), String(value).toLowerCase()]));

function toSection(directory: string, glob: string, values: object): Section {
  const anchored = glob.includes('/') ? glob.replace(/^\//, '') : `**/${glob}`;
  // To EditorConfig `**` crosses directories wherever it stands, and `{a}` is a choice of one.
  const pattern = anchored.replace(/\*\*(?=[^/*])/g, '**/*').replace(/\{([^,{}]*)\}/g, '$1');
  // To picomatch a parenthesis opens a group, which may repeat.
  const wildcards = pattern.includes('(') ? Infinity : (pattern.match(/\*+|\{/g)?.length ?? 0);
  const regex = picomatch.makeRe(pattern, { dot: true });
  const matches = (path: string): boolean =>
    Boolean(matchInTime(`the glob ${glob}`, regex, (path.length + 2) ** wildcards, path));
  return { matches: (path) => matches(relativePath(directory, path)), properties: lowerCased(values) };
}

function inRange(value: string | undefined, minimum: number, maximum: number): number | undefined {
  const number = Number(value);
  return Number.isInteger(number) && number >= minimum && number <= maximum ? number : undefined;
}

/** The widths that `.editorconfig` files give a path. */
export function editorConfigWidths(inputs: Inputs): (path: string) => Widths {
  const sectionsFor: (directory: string) => readonly Section[] = inputs.memo((directory: string) => {
    const path = joinPath(directory, '.editorconfig');
    const text = inputs.read(path);
    const entries = Object.entries(
      typeof text === 'string' ? parseIni(text.trimStart(), { inlineComments: true }) : {},
    );
    const isRoot = lowerCased(Object.fromEntries(entries))['root'] === 'true' || parentOf(directory) === directory;
    const own = entries.flatMap(([glob, values]) =>
      glob && values && typeof values === 'object' ? toSection(directory, glob, values) : [],
    );
    return isRoot ? own : [...sectionsFor(parentOf(directory)), ...own];
  });

  return (path) => {
    const properties: Record<string, string> = {};
    for (const section of sectionsFor(parentOf(path)))
      if (section.matches(path)) Object.assign(properties, section.properties);
    const size = properties['indent_size'] === 'tab' ? properties['tab_width'] : properties['indent_size'];
    return {
      // Puppet's style has no tabs, so the width of a tab says nothing about it.
      indentWidth: properties['indent_style'] === 'tab' ? undefined : inRange(size, 1, 16),
      lineWidth: inRange(properties['max_line_length'], 20, 10_000),
    };
  };
}
