/** The identifiers of the SPDX license list, the deprecated ones too. Required, so that a run without metadata does not pay for them. */
export const spdxLicenses = (): string[] => [
  ...(require('spdx-license-ids/index.json') as string[]),
  ...(require('spdx-license-ids/deprecated.json') as string[]),
];
