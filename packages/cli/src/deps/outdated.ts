import { describeFailures, forEachModule, reasonOf } from '../forge/each-module.ts';
import type { Forge, ForgeModule } from '../forge/forge.ts';

/** Asks for each module by itself, which needs no paging, and which mirrors support too. One that the Forge lacks maps to undefined. */
export async function askForge(
  forge: Forge,
  slugs: readonly string[],
): Promise<{ modules: Map<string, ForgeModule | undefined>; failures: string[] }> {
  const modules = new Map<string, ForgeModule | undefined>();
  const failures = await forEachModule(
    'Asking the Forge',
    slugs.map((name) => ({ name })),
    async ({ name }) => modules.set(name, await forge.module(name)),
  );
  try {
    if (modules.size > 0 && failures.length === 0) await forge.checkAddress();
    return { modules, failures: describeFailures(failures) };
  } catch (error) {
    return { modules: new Map(), failures: [reasonOf(error)] };
  } finally {
    await forge.http.close();
  }
}
