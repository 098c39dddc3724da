/**
 * What the server is shown. It decides for itself which of the YAML files are Hiera's or Bolt's. ERB and Ruby go by their paths,
 * so they keep whatever language another extension gives them.
 */
export const DOCUMENTS = [
  { scheme: 'untitled', language: 'puppet' },
  ...['puppet', 'epp', 'puppetfile', 'yaml'].map((language) => ({ scheme: 'file', language })),
  { scheme: 'file', pattern: '**/{*.erb,metadata.json,environment.conf}' },
  { scheme: 'file', pattern: '**/lib/**/*.rb' },
  { scheme: 'file', pattern: '**/tasks/*.json' },
];
