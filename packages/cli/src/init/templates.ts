// docs/hooks-and-ci.md shows the same texts, and a test keeps them alike.

/** `program` is how the repository runs pplint. */
export const preCommitConfig = (program: string): string => String.raw`repos:
  - repo: local
    hooks:
      - id: pplint
        name: pplint
        entry: ${program} check --force-exclude
        language: system
        files: '(\.(pp|epp|erb|ya?ml|eyaml)|(^|/)(Puppetfile|metadata\.json))$'
        types: [text]
        require_serial: true
`;

export const GITHUB_WORKFLOW = `name: pplint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  pplint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: node_modules/.bin/pplint
`;

export const GITLAB_JOB = `pplint:
  image: node:22
  script:
    - npm ci
    - node_modules/.bin/pplint --format codeclimate --output-file gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
`;
