/** A complete `metadata.json` for the rules' examples. */
export function exampleMetadata(name: string, dependencies: Readonly<Record<string, string>> = {}): string {
  const list = Object.entries(dependencies).map(
    ([slug, range]) => `{ "name": "${slug}", "version_requirement": "${range}" }`,
  );
  return `{
  "name": "example-${name}",
  "version": "1.0.0",
  "author": "example",
  "summary": "Manages ${name}",
  "license": "MIT",
  "source": "https://example.com/${name}",
  "dependencies": [${list.join(', ')}]
}
`;
}
