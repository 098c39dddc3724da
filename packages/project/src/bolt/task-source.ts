import type { TextFile } from '../model.ts';
import type { DataDocument, DataNode } from '../yaml/model.ts';
import { fieldOf } from '../yaml/nodes.ts';
import { EmbeddedCode } from './embedded.ts';
import type { BoltSource } from './model.ts';
import { before, boltSource, callAt, expressionOf, nameAt, parametersOf } from './tree.ts';

function listAt(node: DataNode | undefined, key: string): readonly DataNode[] {
  const value = fieldOf(node, key);
  return value?.kind === 'list' ? value.items : [];
}

/** The entries of `files`, the task's own and those of its implementations. */
export const sharedFilesOf = (root: DataNode | undefined): DataNode[] =>
  [root, ...listAt(root, 'implementations')].flatMap((owner) => listAt(owner, 'files'));

/** A task's metadata as its parameters, and an upload of each file that goes with it. */
export function taskSource(file: TextFile, data: DataDocument): BoltSource {
  const code = new EmbeddedCode(file.text);
  const parameters = parametersOf(fieldOf(data.root, 'parameters'), code);
  const statements = sharedFilesOf(data.root).map((node) =>
    callAt(node, nameAt(before(node), 'upload_file'), [expressionOf(node)]),
  );
  return boltSource(file, data, code, data.readable ? { parameters, statements } : undefined);
}
