export function withoutLeadingColons(name: string): string {
  return name.startsWith('::') ? name.slice(2) : name;
}

const MAX_REMEMBERED = 50_000;
const normalNames = new Map<string, string>();

/** As Puppet compares names of classes, types and functions. One spelling gives one string, which is quick to look up. */
export function normalName(name: string): string {
  let normal = normalNames.get(name);
  if (normal === undefined) {
    if (normalNames.size === MAX_REMEMBERED) normalNames.clear();
    // A copy, since a slice would keep the text of its file alive.
    const written = ` ${name}`.slice(1);
    normalNames.set(written, (normal = withoutLeadingColons(written).toLowerCase()));
  }
  return normal;
}
