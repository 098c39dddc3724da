export function withoutLeadingColons(name: string): string {
  return name.startsWith('::') ? name.slice(2) : name;
}

/** As Puppet compares names of classes, types and functions. */
export function normalName(name: string): string {
  return withoutLeadingColons(name).toLowerCase();
}
