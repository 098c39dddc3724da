import type { Rule } from '@pplint/linter/api';
import gpgCheckDisabled from './gpg-check-disabled.ts';
import insecureDownload from './insecure-download.ts';
import literalSecret from './literal-secret.ts';
import secretNotSensitive from './secret-not-sensitive.ts';
import unescapedExecParameter from './unescaped-exec-parameter.ts';
import worldWritable from './world-writable.ts';

export const securityRules: readonly Rule[] = [
  gpgCheckDisabled,
  insecureDownload,
  literalSecret,
  secretNotSensitive,
  unescapedExecParameter,
  worldWritable,
];
