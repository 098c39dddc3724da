import type { FunctionSignature } from '@pplint/analysis';
import { isInside, type Project } from '@pplint/project';
import { addressFunctions } from './addresses.ts';
import { blockFunctions } from './by-block.ts';
import type { Model } from './call.ts';
import { collectionFunctions } from './collections.ts';
import { controlFunctions } from './control.ts';
import { declaringFunctions } from './declaring.ts';
import { definedFunctions } from './defined.ts';
import { digestFunctions } from './digests.ts';
import { escapingFunctions } from './escaping.ts';
import { fileFunctions } from './files.ts';
import { iterationFunctions } from './iteration.ts';
import { listFunctions } from './lists.ts';
import { lookupFunctions } from './lookup.ts';
import { numberFunctions } from './numbers.ts';
import { patternFunctions } from './patterns.ts';
import { predicateFunctions } from './predicates.ts';
import { serializingFunctions } from './serializing.ts';
import { stringFunctions } from './strings.ts';
import { templateFunctions } from './templates.ts';
import { treeFunctions } from './trees.ts';

let models: Map<string, Model> | undefined;

/** Puppet's own functions and stdlib's are known. Another module's function of the same name is not. */
export function isStandard(project: Project, signature: FunctionSignature | undefined): boolean {
  if (!signature?.location) return true;
  const stdlib = signature.kind === 'puppet' ? undefined : project.module('stdlib');
  return stdlib !== undefined && isInside(stdlib.directory, signature.location.path);
}

export function modelNamed(name: string): Model | undefined {
  models ??= new Map(
    [
      addressFunctions,
      blockFunctions,
      collectionFunctions,
      controlFunctions,
      declaringFunctions,
      definedFunctions,
      digestFunctions,
      escapingFunctions,
      fileFunctions,
      iterationFunctions,
      listFunctions,
      lookupFunctions,
      numberFunctions,
      patternFunctions,
      predicateFunctions,
      serializingFunctions,
      stringFunctions,
      templateFunctions,
      treeFunctions,
    ].flatMap((family) => Object.entries(family())),
  );
  return models.get(name) ?? (name.startsWith('stdlib::') ? models.get(name.slice(8)) : undefined);
}
