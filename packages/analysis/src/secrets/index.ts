export { derivedSecrets } from './derived.ts';
export { secretFormOf } from './forms.ts';
export { FileSecrets, masked, secretsWithin } from './in-file.ts';
export { Secrets } from './in-output.ts';
export { maskedFor, rangesToMask } from './mask.ts';
export type { Secret, WrittenSecret } from './model.ts';
export { hidesValue, isSecretName, isSecretValue, mayBeSecret } from './names.ts';
export { REDACTED, Redactor } from './redactor.ts';
