// What code may depend on where it is not evaluated, or only in part: its text, and all that the text mentions.
import { argumentsOf, calledName, literalText } from '@pplint/analysis';
import type { Node } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { erbTagsIn, joinPath, type Project, relativePath } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import type { RuntimeScope } from '../body/scope.ts';
import { readByName } from '../body/variables.ts';
import { modelNamed } from '../functions/index.ts';
import type { Operation } from '../memo/trace.ts';
import { asReference, Hash, type Reference, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import type { Seat } from '../world/operations.ts';
import { assetsLike, filesEndingIn } from './assets.ts';
import { outlinesOf, printOfKeys } from './lookups.ts';
import { absentHomesOf, pinOf, printOfFile } from './names.ts';
import { digestOfAll, type Prints, printsOf } from './prints.ts';

const LOOKS_UP = /^(?:lookup|hiera(?:_array|_hash|_include)?)$/;
/** How the code is written, which is no part of what it means. */
const SPELLING = new Set(['start', 'end', 'quote', 'enclosed', 'tag']);

/** `@name`, or a read through the scope. A name that is computed leaves the last group unset. */
const RUBY_VARIABLE =
  /@(\w+)|(?:lookupvar|has_variable\?|scope\s*\[|scope\.(?:include\?|exist\?|to_hash)|instance_variable\w*|binding\b)\s*\(?\s*(?:['"]([\w:]+)['"])?/g;
/** The name, and the first argument if that is a plain string. */
const RUBY_CALL =
  /(?:\bfunction_(\w+)|\bcall_function\s*\(?\s*['":]([\w:]+)['"]?\s*,?)\s*\(?\s*\[?\s*(?:['"]([^'"#]*)['"](?=\s*[,\])]))?/g;
/** The class or define that the code runs in, whose parameters it may hand on. */
const READS_OWN_RESOURCE = /(?:\b(?:scope|self)\.resource\b|(?<![\w.:$])resource[.[])/;
/** The scope is passed on, or asked what `RUBY_VARIABLE` does not follow. */
const USES_SCOPE_OTHERWISE =
  /\bself\s*\[|\btopscope\b|(?<![\w@:.'"$-])(?:closure_)?scope\b(?!\s*\[|['":]|\.(?:lookupvar|function_|call_function|include\?|exist\?|resource\b|catalog|(?:compiler\.)?environment))/;
const READS_CATALOG =
  /\bfindresource\b|\bclasslist\b|\b(?:catalog|compiler)\.(?:resources?|classes|vertices|tags)\b|(?<![\w@.])(?:classes|all_tags)\.(?:include\?|grep|any\?|sort)/;
const READS_DATA = /\bLookup(?:::|\.)|\bHiera(?:Puppet)?(?:::|\.)/;
const PUPPET_VARIABLE = /\$\{?((?:::)?[a-z_][\w:]*)/g;
const USES_LIBRARY = /\brequire|Puppet_?X/;
const PLUGIN = /^(?:facter|puppet\/(?:functions|parser|type|provider|reports))\//;

const withoutRemarks = (template: string): string => template.replaceAll(/<%#.*?(?:-%>(?:\r?\n)?|%>)/gs, '');

function settingsOf({ of }: Prints, resource: Resource): string[] {
  const names = [...resource.attributes.keys(), ...(resource.body?.parameters?.keys() ?? [])];
  return names.map((name) => `${name} ${of(resource.getBound(name))}`);
}

/** The print of all that the catalog has so far of one resource. */
const ASK_SETTINGS: Operation<Seat, Reference, string> = {
  isSame: Object.is,
  perform: ({ world }, { type, title }) => {
    const targets = world.table.find(type, title)?.targets ?? [];
    return digestOfAll(targets.map(({ resource }) => settingsOf(printsOf(world.universe), resource)));
  },
};

/** The same of every resource. */
const ASK_CATALOG: Operation<Seat, undefined, string> = {
  isSame: Object.is,
  perform: ({ world }) => {
    const prints = printsOf(world.universe);
    const printOf = (it: Resource): string =>
      digestOfAll(it.type.name, prints.of(it.title), prints.ofCondition(it.when), settingsOf(prints, it).sort());
    return digestOfAll(world.table.all.map(printOf).sort());
  },
};

/** What a module's functions may load. */
function librariesBeside(project: Project, path: string): string[] {
  const lib = joinPath(project.moduleOf(path)?.directory ?? project.root, 'lib');
  return project.filesBelow(lib).filter((each) => !PLUGIN.test(relativePath(lib, each)));
}

/** It gives plain data, to be digested. Use one for one print: it follows each function and template only once. */
export class Mentions {
  readonly #frame: Frame;
  readonly #project: Project;
  readonly #followed = new Set<string>();

  constructor(frame: Frame) {
    this.#frame = frame;
    this.#project = frame.project;
  }

  /** All that a call rests on, but for its arguments. One that is not known is undefined. */
  ofCall(name: string, values: readonly Value[]): unknown {
    const project = this.#project;
    const [first] = values;
    const outlines = (values.length > 0 ? values : [undefined]).flatMap(outlinesOf);
    if (LOOKS_UP.test(name)) return printOfKeys(this.#frame, first instanceof Hash ? first.entries.get('name') : first);
    switch (name) {
      case 'template':
      case 'epp':
        return outlines.flatMap((it) => assetsLike(project, 'templates', it)).map((path) => this.ofTemplate(path));
      case 'inline_template':
      case 'inline_epp':
        return outlines.map((it) =>
          name === 'inline_epp' ? this.#ofInlineEpp(it.join('')) : this.#ofErb(it.join('')),
        );
      case 'getparam':
      case 'defined_with_params':
        return asReference(first) && this.#frame.ask(ASK_SETTINGS, asReference(first)!);
      case 'file':
      case 'binary_file':
        return this.#ofFiles([...outlines.flatMap((it) => assetsLike(project, 'files', it)), ...this.#named(values)]);
      default:
        return [this.#ofFunction(name), modelNamed(name) ? [] : this.#ofFiles(this.#named(values))];
    }
  }

  ofTemplate(path: string): unknown {
    if (!this.#follows(path)) return undefined;
    const file = path.endsWith('.epp') ? this.#project.source(path) : undefined;
    if (file && !file.recovered) return this.ofCode(file.tree, true);
    const text = this.#project.text(path)?.text;
    if (text === undefined) return printOfFile(this.#project, path);
    return [this.#ofErb(text), path.endsWith('.erb') || this.#ofInlineEpp(text)];
  }

  /** With `isApart`, it has a scope of its own, and its plain variables are not those of the frame. */
  ofCode(code: Node, isApart = false): unknown {
    return JSON.stringify(code, (key, part: Node | undefined) => {
      if (SPELLING.has(key)) return undefined;
      if (part?.type === 'Variable')
        return this.#ofVariable(isApart && !part.name.includes('::') ? `::${part.name}` : part.name);
      const name = part?.type && calledName(part);
      if (!name || (part.type !== 'Call' && part.type !== 'MethodCall')) return part;
      return { ...part, rests: this.ofCall(name, argumentsOf(part).slice(0, 1).map(literalText)) };
    });
  }

  #follows(what: string): boolean {
    return !this.#followed.has(what) && Boolean(this.#followed.add(what));
  }

  #named(values: readonly Value[]): string[] {
    return values.flatMap(outlinesOf).flatMap((it) => filesEndingIn(this.#project, it, this.#frame.filePath));
  }

  #ofFiles(paths: readonly string[]): string[] {
    return paths.map((path) => printOfFile(this.#project, path));
  }

  #ofVariable(name: string): string {
    return /^(?:::)?\d/.test(name) ? name : printsOf(this.#frame.universe).of(readByName(this.#frame, name));
  }

  #ofFunction(name: string): unknown {
    const project = this.#project;
    const found = this.#frame.analysis.findFunction(name);
    if (found.status === 'missing' || !this.#follows(`${name}()`)) return undefined;
    if (found.status === 'unknown') {
      const homes = absentHomesOf(project, name, modelNamed(name) !== undefined);
      return [homes.map((it) => pinOf(project, it).print), found.brokenFile && printOfFile(project, found.brokenFile)];
    }
    const { source, location } = found.value;
    if (source) return source.file.recovered ? source.file.text : this.ofCode(source.node, true);
    return location && this.#ofRubyFile(location.path, modelNamed(name) !== undefined);
  }

  /** A function that has a model reads what that does. */
  #ofRubyFile(path: string, isModelled: boolean): unknown {
    const text = this.#project.text(path)?.text ?? '';
    const code = text.replaceAll(/^\s*#.*/gm, '');
    const libraries = USES_LIBRARY.test(code) ? this.#ofFiles(librariesBeside(this.#project, path)) : [];
    const reached = isModelled ? [] : this.#ofReach(code.replaceAll(/^\s*def .*/gm, ''));
    // Only in a template are Puppet's variables those of the instance.
    const mentioned = this.#ofRuby(code.replaceAll(/@|instance_variable/g, ''));
    return [printOfFile(this.#project, path), libraries, mentioned, reached];
  }

  /** What Ruby reads through Puppet's own objects, which names nothing that could be followed. */
  #ofReach(code: string): unknown {
    const frame = this.#frame;
    const parameters = READS_OWN_RESOURCE.test(code)
      ? [...(frame.details.body?.signature.parameters.keys() ?? [])]
      : [];
    return [
      parameters.length > 0 && ['title', ...parameters.sort()].map((name) => `${name} ${this.#ofVariable(name)}`),
      USES_SCOPE_OTHERWISE.test(code) && this.#ofScope(),
      READS_CATALOG.test(code) && frame.ask(ASK_CATALOG, undefined),
      READS_DATA.test(code) && this.ofCall('lookup', [undefined]),
    ];
  }

  /** With the value of each variable in place of its name. */
  #ofRuby(code: string): unknown {
    const calls = Array.from(code.matchAll(RUBY_CALL), ([, old, name, first]) =>
      this.ofCall(normalName((old ?? name)!), [first]),
    );
    const withValues = code.replaceAll(RUBY_VARIABLE, (written, own?: string, named?: string) => {
      const name = own ?? named;
      return name === undefined ? written + this.#ofScope() : written.replace(name, () => this.#ofVariable(name));
    });
    return [withValues, calls];
  }

  #ofErb(template: string): unknown {
    let last = 0;
    const tags = erbTagsIn(template).map(({ start, end, text }) => {
      const before = withoutRemarks(template.slice(last, start));
      last = end;
      return [before, this.#ofRuby(text), this.#ofReach(text)];
    });
    return [tags, withoutRemarks(template.slice(last))];
  }

  #ofInlineEpp(template: string): unknown {
    const calls = Array.from(template.matchAll(/([a-z][\w:]*)\(\s*(?:'([^']*)')?/g), ([, name, first]) =>
      this.ofCall(name!, [first]),
    );
    return [Array.from(template.matchAll(PUPPET_VARIABLE), ([, name]) => this.#ofVariable(name!)), calls];
  }

  /** For code that may read any variable. */
  #ofScope(): string {
    const names: string[] = [];
    for (let scope: RuntimeScope | undefined = this.#frame.scope; scope; scope = scope.outer)
      names.push(...scope.variables.keys());
    return names.map((name) => `${name} ${this.#ofVariable(name)}`).join();
  }
}
