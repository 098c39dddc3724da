import { type Attribute, type Node, type ResourceBody, type Visitor, withoutLeadingColons } from '@pplint/linter/api';

export function attributeOf(body: { readonly attributes: readonly Attribute[] }, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name.value === name);
}

/** In lower case: the type of a resource, defaults block, override or collector, where it is written out. */
export function resourceTypeOf(node: Node | undefined): string | undefined {
  let type: Node | undefined;
  if (node?.type === 'ResourceOverride') type = node.target.type === 'Access' ? node.target.target : undefined;
  else if (node && 'resourceType' in node) type = node.resourceType;
  if (type?.type === 'Name') return withoutLeadingColons(type.value);
  return type?.type === 'TypeName' ? withoutLeadingColons(type.value).toLowerCase() : undefined;
}

/** Visits the attribute of that name in each declared resource of those types. */
export function onAttribute(
  types: readonly string[],
  name: string,
  visit: (attribute: Attribute, body: ResourceBody) => void,
): Visitor {
  return {
    Resource(node) {
      if (!types.includes(resourceTypeOf(node) ?? '')) return;
      for (const body of node.bodies) {
        const attribute = attributeOf(body, name);
        if (attribute) visit(attribute, body);
      }
    },
  };
}

export function isInResourceBody(ancestors: readonly Node[]): boolean {
  return ancestors.some((ancestor) => ancestor.type === 'ResourceBody');
}
