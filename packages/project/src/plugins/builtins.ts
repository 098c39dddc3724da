import type {
  AllowedValues,
  Builtins,
  Effects,
  Fact,
  Provider,
  ResourceAttribute,
  ResourceType,
  RubyFunction,
  Signature,
} from './model.ts';

// The shape of builtins.json, which scripts/builtins.mjs writes. Whatever is false or empty is left out.
type AttributeData = { property?: true; literals?: string[]; patterns?: string[]; exhaustive?: true };
type FactData = {
  type?: string;
  legacy?: true;
  modern?: string;
  pattern?: string;
  children?: Record<string, FactData>;
};
type SignatureData = Partial<Omit<Signature, 'parameters'>> & {
  /** Each is `[type, name]`. A name that ends in `?` is optional, in `+` repeated, and in `*` both. */
  parameters: [string, string][];
};

interface BuiltinData {
  metaparameters: Record<string, AttributeData>;
  resourceTypes: Record<
    string,
    {
      attributes: Record<string, AttributeData>;
      providers?: Record<string, Provider['refuses']>;
      namevars: string[];
      coreModule?: true;
      open?: true;
      titlePatterns?: true;
      notIsomorphic?: true;
    }
  >;
  functions: Record<
    string,
    { signatures: SignatureData[]; effects?: (keyof Effects)[]; open?: true; legacy?: true; plansOnly?: true }
  >;
  dataTypes: Record<string, { plansOnly?: true }>;
  facts: Record<string, FactData>;
}

// Required, and not imported, so that only a run that needs the data builds it.
const data = (): BuiltinData => require('./builtins.json') as BuiltinData;

function mapOf<Data, Value>(
  record: Record<string, Data>,
  convert: (name: string, item: Data) => Value,
): Map<string, Value> {
  return new Map(Object.entries(record).map(([name, item]) => [name, convert(name, item)]));
}

function attributeOf(
  name: string,
  { property, literals = [], patterns = [], exhaustive }: AttributeData,
): ResourceAttribute {
  const values: AllowedValues = { literals, patterns, exhaustive: !!exhaustive };
  return {
    name,
    kind: property ? 'property' : 'parameter',
    values: literals.length + patterns.length > 0 ? values : undefined,
  };
}

function resourceTypeOf(name: string, type: BuiltinData['resourceTypes'][string]): ResourceType {
  const { namevars, notIsomorphic, titlePatterns, open } = type;
  const attributes = mapOf(type.attributes, attributeOf);
  return { name, attributes, namevars, isomorphic: !notIsomorphic, hasTitlePatterns: !!titlePatterns, open: !!open };
}

function functionOf(
  name: string,
  { signatures, effects = [], open, legacy, plansOnly }: BuiltinData['functions'][string],
): RubyFunction {
  return {
    name,
    signatures: signatures.map(({ parameters, block = 'none', ...types }) => ({
      ...types,
      block,
      parameters: parameters.map(([dataType, marked]) => ({
        name: marked.replace(/[?*+]$/, ''),
        dataType,
        optional: /[?*]$/.test(marked),
        repeated: /[*+]$/.test(marked),
      })),
    })),
    effects: {
      declaresResources: effects.includes('declaresResources'),
      includesClasses: effects.includes('includesClasses'),
      setsVariables: effects.includes('setsVariables'),
      looksUpData: effects.includes('looksUpData'),
    },
    open: !!open,
    legacy: !!legacy,
    plansOnly: !!plansOnly,
  };
}

function factOf(name: string, { type, legacy, modern, children = {} }: FactData): Fact {
  return {
    name,
    kind: legacy ? 'legacy' : 'core',
    valueType: type,
    modernPath: modern?.split('.'),
    children: mapOf(children, (key, child) => factOf(`${name}.${key}`, child)),
  };
}

function load(): Builtins {
  const { metaparameters, resourceTypes, functions, dataTypes, facts } = data();
  const fixed = mapOf(Object.fromEntries(Object.entries(facts).filter(([, { pattern }]) => !pattern)), factOf);
  const varying = Object.values(facts).flatMap((fact) =>
    fact.pattern ? { fact, pattern: new RegExp(fact.pattern) } : [],
  );
  const anyVarying = new RegExp(varying.map(({ pattern }) => pattern.source).join('|'));
  return {
    metaparameters: mapOf(metaparameters, attributeOf),
    resourceTypes: mapOf(resourceTypes, resourceTypeOf),
    functions: mapOf(functions, functionOf),
    dataTypes: new Map(
      Object.entries(dataTypes).map(([name, { plansOnly }]) => [name.toLowerCase(), { name, plansOnly: !!plansOnly }]),
    ),
    facts: fixed,
    fact(name) {
      if (fixed.has(name)) return fixed.get(name);
      if (!anyVarying.test(name)) return undefined;
      const match = varying.find(({ pattern }) => pattern.test(name));
      return match && factOf(name, match.fact);
    },
    factAt([first = '', ...keys]) {
      return keys.reduce((fact, key) => fact?.children.get(key) ?? fact?.children.get('*'), this.fact(first));
    },
  };
}

let loaded: Builtins | undefined;

export const builtins = (): Builtins => (loaded ??= load());

export const builtinProviders = (typeName: string): Provider[] =>
  Object.entries(data().resourceTypes[typeName]?.providers ?? {}).map(([name, refuses]) => ({ name, refuses }));

/** The agent ships it as a module, so a copy on the modulepath replaces it. */
export const isFromCoreModule = (name: string): boolean => !!data().resourceTypes[name]?.coreModule;
