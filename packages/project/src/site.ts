import { Declarations } from './dependencies/declarations.ts';
import type { Files } from './files.ts';
import { type Layout, layoutOf, type Root } from './layout/layout.ts';
import { Modules } from './layout/modules.ts';
import type { ProjectOptions, Resolution } from './model.ts';

export const MISSING = { status: 'missing' } as const;

export const found = <Value>(value: Value): Resolution<Value> => ({ status: 'found', value });

/** What the parts of a project share: where its code is, and how much of the real site that is. */
export class Site {
  readonly files: Files;
  readonly root: Root;
  readonly layout: () => Layout;
  readonly modules: Modules;
  readonly declarations: Declarations;
  readonly mainManifests: () => readonly string[];
  readonly whyIncomplete: () => string | undefined;

  constructor(files: Files, root: Root, { modulepath }: ProjectOptions) {
    const { inputs } = files;
    this.files = files;
    this.root = root;
    this.layout = inputs.lazy(() => {
      const layout = layoutOf(files, root);
      if (!modulepath) return layout;
      const absent = modulepath.find((folder) => inputs.kind(folder) !== 'directory');
      const linked = layout.linked.filter(({ directory }) => directory === root.directory);
      return { ...layout, modulepath, linked, gap: absent && `the modulepath has ${absent}, which does not exist` };
    });
    this.modules = new Modules(files, this.layout);
    this.declarations = new Declarations(files, root, this.layout, this.modules);
    this.mainManifests = inputs.lazy(() => {
      const { manifest } = this.layout();
      if (!manifest) return [];
      return inputs.kind(manifest) === 'file'
        ? [manifest]
        : files
            .below(manifest)
            .filter((path) => path.endsWith('.pp'))
            .sort();
    });
    this.whyIncomplete = inputs.lazy(() => {
      const { gap } = this.layout();
      if (gap) return gap;
      if (this.mainManifests().length === 0) return 'there is no main manifest, so this is only part of a site';
      if (this.declarations.puppetfiles().some(({ complete }) => !complete))
        return 'the Puppetfile cannot be read in full';
      const [absent] = this.declarations.absent();
      return absent && `the module ${absent.name} is not installed`;
    });
  }

  /** The answer for a name in a module that is not on the modulepath. */
  withoutModule(name: string): Resolution<never> {
    if (!this.whyIncomplete()) return MISSING;
    return { status: 'unknown', reason: `the module ${name} is not installed`, absentModule: name };
  }

  /** The answer for a name that any module could define, and that none here does. */
  inNoModule(): Resolution<never> {
    const reason = this.whyIncomplete();
    return reason ? { status: 'unknown', reason } : MISSING;
  }
}
