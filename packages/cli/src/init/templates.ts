// docs/hooks-and-ci.md shows the same texts, and a test keeps them alike.
import { posix } from 'node:path';

interface Job {
  /** Where the job runs, from the top of the repository. */
  readonly folder: string;
  /** From that folder. */
  readonly program: string;
}

const word = (text: string): string => (/^[\w./][\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);

const scalar = (text: string): string => (/^[a-z][\w ./-]*$/.test(text) ? text : JSON.stringify(text));

/** `program` is how the repository runs pplint. */
export const preCommitConfig = (program: string): string => String.raw`repos:
  - repo: local
    hooks:
      - id: pplint
        name: pplint
        entry: ${scalar(`${word(program)} check --staged --force-exclude`)}
        language: system
        files: '(\.(pp|epp|erb|ya?ml|eyaml|json)|(^|/)(Puppetfile|environment\.conf|lib/.+\.rb))$'
        always_run: true
        require_serial: true
`;

export const githubWorkflow = ({ folder, program }: Job): string => `name: pplint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  pplint:
    runs-on: ubuntu-latest
${folder === '.' ? '' : `    defaults:\n      run:\n        working-directory: ${scalar(folder)}\n`}    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/pplint/store
          key: pplint-\${{ hashFiles('**/Puppetfile*', '**/.fixtures.yml', '**/metadata.json') }}
          restore-keys: pplint-
      - run: npm ci
      - run: ${program} install
      - run: ${program}
`;

export const gitlabJob = ({ folder, program }: Job): string => `pplint:
  image: node:22
  variables:
    PPLINT_CACHE_DIR: $CI_PROJECT_DIR/.pplint-cache
  cache:
    key: pplint
    paths: [.pplint-cache/store]
  script:
${folder === '.' ? '' : `    - ${scalar(`cd ${word(folder)}`)}\n`}    - npm ci
    - ${program} install
    - ${program} --format codeclimate --output-file gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: ${scalar(posix.join(folder, 'gl-code-quality-report.json'))}
`;
