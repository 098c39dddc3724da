import { hidesValue, REDACTED } from '@pplint/analysis';
import type { Catalog, CatalogAttribute, CatalogResource, Data, Fault, Gap } from '@pplint/catalog';
import type { Location, Project } from '@pplint/project';
import { shown } from '../files.ts';

export interface Place {
  readonly path: string;
  readonly line: number;
}

/** What `pplint catalog --format json` prints. */
interface ShownAttribute {
  readonly text: string;
  readonly value?: Data | undefined;
  /** Of a text that has several. */
  readonly lines?: readonly string[] | undefined;
}

export interface Summary {
  readonly kind: Catalog['entryPoint']['kind'];
  readonly name: string;
  /** How many resources the options left out. */
  readonly omitted: number;
  readonly resources: readonly (Place &
    Pick<CatalogResource, 'reference' | 'type' | 'title' | 'titleKnown' | 'form' | 'certain' | 'chain'> & {
      readonly condition: string | null;
      readonly attributes: Readonly<Record<string, ShownAttribute>>;
    })[];
  readonly gaps: readonly (Partial<Place> & Pick<Gap, 'kind' | 'subject'>)[];
  readonly failures: readonly (Place & { readonly message: string; readonly condition: string | null })[];
  readonly faults: readonly (Place & {
    readonly rule: string;
    readonly proven: boolean;
    readonly when: string | null;
  })[];
}

const RULES: Readonly<Record<Fault['kind'], string>> = {
  duplicate: 'duplicate_declaration',
  sameFile: 'same_windows_file',
  strayFragment: 'fragment_without_target',
  redacted: 'interpolated_sensitive',
  unresolved: 'unresolved_reference',
  cycle: 'dependency_cycle',
  override: 'invalid_override',
  operation: 'invalid_operation',
  declaration: 'invalid_declaration',
  bareName: 'erb_bare_variable',
  ruby: 'erb_error',
  unsetInTemplate: 'erb_unset_variable',
  missingParameter: 'missing_parameter',
  unknownParameter: 'unknown_parameter',
  parameterType: 'parameter_type',
  attributeValue: 'invalid_attribute_value',
  arguments: 'function_arguments',
  unknownVariable: 'unknown_variable',
  reassignment: 'variable_reassignment',
  unknownClass: 'unknown_class',
  unknownType: 'unknown_resource_type',
  unknownFunction: 'unknown_function',
  stop: 'failing_node',
  missingKey: 'missing_hiera_key',
  interpolation: 'hiera_interpolation',
  refusedLookup: 'invalid_hiera_data',
  missingTemplate: 'missing_template',
  missingFile: 'missing_file',
};

/** A shorter text may equal a file's content without being it. */
const LONGEST_BY_CHANCE = 8;

export function summarize(
  project: Project,
  catalog: Catalog,
  isShown: (resource: CatalogResource) => boolean,
  showsLines: boolean,
): Summary {
  const place = ({ path, start }: Location): Place => ({
    path: shown(path),
    line: project.text(path)?.lines.lineAt(start) ?? 1,
  });
  const redactor = catalog.redactor();
  // A defined type or class may have handed the content down.
  const withheld = new Set(
    catalog.resources.flatMap(
      ({ attributes }) => (attributes.get('show_diff')?.value === false && attributes.get('content')?.text) || [],
    ),
  );
  const attributeOf = (name: string, { text, value, spelt }: CatalogAttribute): ShownAttribute => {
    if (withheld.has(text) && (name === 'content' || text.length > LONGEST_BY_CHANCE)) return { text: REDACTED };
    const hidden = redactor.hideUnder(name, text);
    const whole = showsLines && !hidesValue(name) && /^['"]/.test(text) ? spelt() : '';
    const lines = whole.includes('\n')
      ? redactor
          .hide(whole)
          .replace(/\r?\n$/, '')
          .split(/\r?\n/)
      : undefined;
    return { text: hidden, ...(hidden === text && { value }), ...(lines && { lines }) };
  };
  const { kind, name } = catalog.entryPoint;
  const all = catalog.resources.filter(({ reference }) => reference !== "Stage['main']");
  const wanted = all.filter(isShown);
  return redactor.hideIn({
    kind,
    name,
    omitted: all.length - wanted.length,
    resources: wanted.map(
      ({ reference, type, title, titleKnown, form, certain, condition, chain, at, attributes }) => ({
        reference,
        type,
        title,
        titleKnown,
        form,
        certain,
        condition: condition ?? null,
        ...place(at),
        chain,
        attributes: Object.fromEntries(
          Array.from(attributes, ([key, attribute]) => [key, attributeOf(key, attribute)]),
        ),
      }),
    ),
    gaps: catalog.gaps.map(({ at, ...gap }) => ({ ...gap, ...(at && place(at)) })),
    failures: catalog.failures.map(({ message, condition, at }) => ({
      message,
      condition: condition ?? null,
      ...place(at),
    })),
    faults: Object.entries(RULES).flatMap(([faultKind, rule]) =>
      catalog
        .faults(faultKind as Fault['kind'])
        .map(({ proven, when, at }) => ({ rule, proven, when: when ?? null, ...place(at) })),
    ),
  });
}
