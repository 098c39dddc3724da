const KINDS =
  `duplicate sameFile unresolved cycle override missingParameter unknownParameter parameterType attributeValue
  arguments unknownVariable reassignment unknownClass unknownType unknownFunction missingKey missingTemplate missingFile
  interpolation refusedLookup operation declaration ruby bareName unsetInTemplate`.split(/\s+/);

/** All that a catalog tells, as plain data. */
export function dump(catalog) {
  const faults = KINDS.flatMap((kind) => catalog.faults(kind)).map(({ signature, ...fault }) => ({
    ...fault,
    of: signature?.name,
  }));
  const { gaps, failures, includes, reached, hieraKeys, hieraFiles, templates, files, manifests } = catalog;
  return {
    resources: catalog.resources.map(({ container, attributes, ...rest }) => ({
      ...rest,
      in: container?.reference,
      attributes: Array.from(attributes, ([name, { spelt, ...attribute }]) => [name, { ...attribute, spelt: spelt() }]),
    })),
    edges: catalog.edges.map(({ from, to, ...rest }) => ({ ...rest, from: from.reference, to: to.reference })),
    coverage: catalog.coverage(),
    faults,
    gaps,
    failures,
    includes,
    reached,
    read: [hieraKeys, hieraFiles, templates, files, manifests],
  };
}
