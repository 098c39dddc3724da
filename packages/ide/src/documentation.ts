import { capitalize, type Entity, type Signature } from '@pplint/analysis';
import { codeBlock } from '@pplint/base/escaping';
import { type Location, relativePath, type Resolution } from '@pplint/project';
import * as builtins from './builtins/describe.ts';
import { type Code, found } from './code.ts';
import { parameterDoc, renderDoc } from './doc-comments.ts';
import { findFact } from './facts.ts';
import { hieraSettings } from './hiera-settings.ts';
import { excerpt, paragraphs, plainText } from './markdown.ts';
import { quoted } from './quoted.ts';
import { declarationsOf } from './resources.ts';
import { printOverload, printParameter } from './signatures.ts';
import { type Bound, canonical, parameterOwner, type Subject } from './subject.ts';

const MAX_LISTED = 12;

export const SET_IN_HIERA = '**Set in Hiera**';

/** Markdown for a hover or a completion; empty if there is nothing to say. */
export function documentation(code: Code, given: Subject, from: string): string {
  const subject = canonical(code, given);
  switch (subject.kind) {
    case 'bound':
      return ofBound(code, subject);
    case 'class':
    case 'plan':
    case 'task':
    case 'resourceType':
      return ofResolved(code.analysis.signature(subject), (signature) => ofSignature(code, signature));
    case 'function':
      return ofFunction(code, subject.name);
    case 'dataType':
      return ofDataType(code, subject.name);
    case 'parameter':
      return subject.owner?.kind === 'task' ? ofTaskParameter(code, subject) : ofAttribute(code, subject);
    case 'template':
    case 'file':
    case 'boltFile':
      return ofFile(code, subject);
    case 'resource':
      return ofResource(code, subject, from);
    case 'hieraKey':
      return ofHieraKey(code, subject.name);
    case 'fact':
      return ofFact(code, subject.name);
    case 'special':
    case 'variable': {
      const line = builtins.describeVariable(subject.name);
      return line ? paragraphs(codeBlock(`$${subject.name}`), line) : '';
    }
  }
}

function ofResolved<Value>(resolution: Resolution<Value>, render: (value: Value) => string): string {
  if (resolution.status === 'found') return render(resolution.value);
  const absent = resolution.status === 'unknown' && resolution.absentModule;
  return absent ? `The module ${plainText(absent)} is not installed.` : '';
}

function firstLines(lines: readonly string[], limit = MAX_LISTED): string[] {
  return lines.length > limit ? [...lines.slice(0, limit), `# and ${lines.length - limit} more`] : [...lines];
}

function header(code: Code, opening: string, { parameters }: Signature): string {
  const lines = firstLines([...parameters.values()].map((parameter) => `${printParameter(code, parameter)},`));
  return lines.length > 0 ? `${opening} (\n  ${lines.join('\n  ')}\n)` : opening;
}

function ofSignature(code: Code, signature: Signature): string {
  const { analysis, project } = code;
  const { kind, name, source } = signature;
  if (kind === 'task' || source?.file.path.endsWith('.yaml'))
    return paragraphs(codeBlock(header(code, `${kind} ${name}`, signature)), signature.doc && plainText(signature.doc));
  if (source) {
    const parent = source.node.type === 'ClassDefinition' && source.node.parent;
    const text = header(code, `${kind} ${name}`, signature) + (parent ? ` inherits ${parent.value}` : '');
    return paragraphs(codeBlock(text), renderDoc(analysis.docComment(source.file, source.node)));
  }
  return paragraphs(
    codeBlock(`${name} { 'title': }`),
    kind === 'builtinType' ? builtins.describeResourceType(name) : found(project.findResourceType(name))?.doc,
    signature.parameters.size > 0 && `**Attributes:** ${plainText([...signature.parameters.keys()].join(', '))}`,
  );
}

export function functionDoc({ analysis, project }: Code, name: string): string {
  const source = found(analysis.findFunction(name))?.source;
  if (source) return renderDoc(analysis.docComment(source.file, source.node));
  const ruby = found(project.findRubyFunction(name));
  return (ruby && (ruby.location ? ruby.doc : builtins.describeFunction(name, ruby.plansOnly))) ?? '';
}

function ofFunction(code: Code, name: string): string {
  return ofResolved(code.analysis.findFunction(name), ({ overloads }) => {
    const lines = firstLines(
      overloads.map((overload) => printOverload(code, name, overload)),
      6,
    );
    return paragraphs(codeBlock(lines.join('\n') || `${name}(…)`), functionDoc(code, name));
  });
}

function ofDataType({ analysis, project }: Code, name: string): string {
  const ruby = found(project.findRubyDataType(name));
  if (ruby) return paragraphs(codeBlock(ruby.name), ruby.location ? ruby.doc : builtins.describeDataType(name));
  return ofResolved(project.findTypeAlias(name), ({ file, node }) => {
    const lines = firstLines(file.text.slice(node.start, node.end).split(/\r?\n/), 30);
    return paragraphs(codeBlock(lines.join('\n')), renderDoc(analysis.docComment(file, node)));
  });
}

function ofTaskParameter(code: Code, { name, owner }: Entity): string {
  const parameter = found(code.analysis.signature(owner!))?.parameters.get(name);
  if (!parameter) return '';
  return paragraphs(
    codeBlock(printParameter(code, parameter)),
    parameter.doc && plainText(parameter.doc),
    `${parameter.required ? 'Required parameter' : 'Parameter'} of the task ${plainText(owner!.name)}.`,
  );
}

/** Of a Ruby type, or a metaparameter. */
function ofAttribute({ project }: Code, { name, owner }: Entity): string {
  const type = owner?.kind === 'resourceType' ? found(project.findResourceType(owner.name)) : undefined;
  const attribute = type?.attributes.get(name);
  if (!type || !attribute) {
    const isMeta = owner?.kind !== 'template' && project.builtins().metaparameters.has(name);
    return isMeta ? paragraphs(codeBlock(`${name} => …`), builtins.describeMetaparameter(name)) : '';
  }
  return paragraphs(
    codeBlock(`${name} => ${attribute.dataType ?? (attribute.values?.literals.join(' | ') || '…')}`),
    type.location ? attribute.doc : builtins.describeAttribute(type.name, name),
    attribute.defaultValue && `**Default:** ${plainText(attribute.defaultValue)}`,
  );
}

function ofBound(code: Code, bound: Bound): string {
  const { file, binding } = bound.bindings[0];
  const sites = bound.bindings.map((one) => {
    const lines = quoted(code, one.file, one.binding.site).split(/\r?\n/);
    // Without the padding that aligns it with its neighbours.
    return firstLines(lines, 8)
      .join('\n')
      .replace(/^[^$\n]*\$\w+ */, (head) => head.replace(/ +/g, ' '));
  });
  const owner = parameterOwner(code, bound);
  const doc = binding.site.type === 'Parameter' ? code.analysis.docComment(file, binding.scope.node) : undefined;
  return paragraphs(
    codeBlock(firstLines(sites, 6).join('\n')),
    parameterDoc(doc, bound.name),
    owner && `Parameter of ${plainText(owner.name)}.`,
    owner?.kind === 'class' && ofHieraKey(code, `${owner.name}::${bound.name}`),
  );
}

function ofHieraKey(code: Code, key: string): string {
  const { project } = code;
  const lines = hieraSettings(project, key).map(({ path, entry, level }, index) => {
    // Of the rest only the number is shown, and a search for secrets takes time.
    const file = index < MAX_LISTED ? project.text(path) : undefined;
    const value = file ? excerpt(quoted(code, file, entry.value), 60) : '';
    return `${relativePath(project.root, path)}: ${value}${level ? `  # ${excerpt(level)}` : ''}`;
  });
  return lines.length > 0 ? paragraphs(SET_IN_HIERA, codeBlock(firstLines(lines).join('\n'), 'yaml')) : '';
}

function ofFile(code: Code, entity: Entity): string {
  const { analysis, project } = code;
  return ofResolved(analysis.locate(entity), ([location]) => {
    if (!location) return '';
    const signature = location.path.endsWith('.epp') ? found(analysis.signature(entity)) : undefined;
    return paragraphs(
      signature?.parameters.size ? codeBlock(header(code, `epp '${entity.name}'`, signature)) : undefined,
      plainText(relativePath(project.root, location.path)),
    );
  });
}

function ofResource(code: Code, entity: Entity, from: string): string {
  const { project } = code;
  const place = ({ path, start }: Location): string =>
    `${relativePath(project.root, path)}:${project.text(path)?.lines.lineAt(start)}`;
  const places = declarationsOf(code, entity, from).map(place);
  if (places.length === 0) return '';
  const reference = `${capitalize(entity.owner?.name ?? 'resource')}['${entity.name}']`;
  return paragraphs(codeBlock(reference), '**Declared in**', codeBlock(firstLines(places).join('\n'), 'text'));
}

function ofFact({ project }: Code, name: string): string {
  const fact = findFact(project, name.split('.'));
  if (!fact) return '';
  const access = (keys: readonly string[]): string => `$facts${keys.map((key) => `['${key}']`).join('')}`;
  const keys = [...fact.children.keys()].filter((key) => key !== '*');
  return paragraphs(
    codeBlock(access(name.split('.'))),
    `${fact.kind === 'external' ? 'An' : 'A'} ${fact.kind} fact${fact.valueType ? ` (${fact.valueType})` : ''}.`,
    fact.doc,
    fact.modernPath && `Use \`${access(fact.modernPath)}\` in its place.`,
    keys.length > 0 && `**Keys:** ${plainText(keys.join(', '))}`,
  );
}
