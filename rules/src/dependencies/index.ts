import type { Rule } from '@pplint/linter/api';
import dependencyVersion from './dependency-version.ts';
import duplicateModule from './duplicate-module.ts';
import invalidEnvironmentConf from './invalid-environment-conf.ts';
import invalidMetadata from './invalid-metadata.ts';
import invalidPuppetfile from './invalid-puppetfile.ts';
import metadataConvention from './metadata-convention.ts';
import missingDependency from './missing-dependency.ts';
import undeclaredDependency from './undeclared-dependency.ts';

export const dependencyRules: readonly Rule[] = [
  dependencyVersion,
  duplicateModule,
  invalidEnvironmentConf,
  invalidMetadata,
  invalidPuppetfile,
  metadataConvention,
  missingDependency,
  undeclaredDependency,
];
