// Runs before all else, and in a syntax that old versions of Node can read.

/** As `engines` in package.json, to which a test holds it. 21 and the first releases of 22 lack what 20.19 has. */
export function isSupportedNode(version: string): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 3) || (major === 20 && minor >= 19);
}

if (!isSupportedNode(process.versions.node)) {
  console.error(
    `pplint: this is Node.js ${process.versions.node}, and pplint needs 20.19 or a later 20, or 22.3 or later`,
  );
  process.exit(2);
}
