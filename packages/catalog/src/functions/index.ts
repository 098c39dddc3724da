import type { FunctionSignature } from '@pplint/analysis';
import { isInside, type Project } from '@pplint/project';
import type { Model } from './call.ts';
import { collectionFunctions } from './collections.ts';
import { controlFunctions } from './control.ts';
import { declaringFunctions } from './declaring.ts';
import { iterationFunctions } from './iteration.ts';
import { lookupFunctions } from './lookup.ts';
import { stringFunctions } from './strings.ts';
import { templateFunctions } from './templates.ts';

let models: Map<string, Model> | undefined;

/** Puppet's own functions and stdlib's are modelled. Another module's function of the same name is not. */
export function modelOf(project: Project, name: string, signature: FunctionSignature | undefined): Model | undefined {
  const model = modelNamed(name);
  if (!model || !signature?.location) return model;
  const stdlib = project.module('stdlib');
  return stdlib && isInside(stdlib.directory, signature.location.path) ? model : undefined;
}

export function modelNamed(name: string): Model | undefined {
  models ??= new Map(
    [
      collectionFunctions,
      controlFunctions,
      declaringFunctions,
      iterationFunctions,
      lookupFunctions,
      stringFunctions,
      templateFunctions,
    ].flatMap((family) => Object.entries(family())),
  );
  return models.get(name) ?? (name.startsWith('stdlib::') ? models.get(name.slice(8)) : undefined);
}
