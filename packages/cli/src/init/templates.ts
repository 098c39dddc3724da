// docs/hooks-and-ci.md shows the same texts, and a test keeps them alike.
import { posix } from 'node:path';
import { COMMENT_MARK } from '../compare/markdown.ts';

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

/** `checkout` is what follows the step of that name. */
const githubSetUp = ({ folder, program }: Job, checkout = ''): string => `    runs-on: ubuntu-latest
${folder === '.' ? '' : `    defaults:\n      run:\n        working-directory: ${scalar(folder)}\n`}    steps:
      - uses: actions/checkout@v5${checkout}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/pplint/store
          key: pplint-\${{ hashFiles('**/Puppetfile*', '**/.fixtures.yml', '**/metadata.json') }}
          restore-keys: pplint-
      - run: npm ci
      - run: ${program} install`;

/** For a pull request GitHub checks out a merge, whose first parent is the base. A fork's request cannot be commented on. */
export const githubWorkflow = (job: Job): string => `name: pplint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  pplint:
${githubSetUp(job)}
      - run: ${job.program}
  diff:
    if: github.event_name == 'pull_request'
    permissions:
      contents: read
      pull-requests: write
${githubSetUp(job, '\n        with:\n          fetch-depth: 2\n          persist-credentials: false')}
      - run: ${job.program} install HEAD^
      - run: ${job.program} diff HEAD^ --format markdown > "$RUNNER_TEMP/diff.md" || [ $? -eq 1 ]
      - run: cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
      - if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: \${{ github.token }}
          NUMBER: \${{ github.event.number }}
          OURS: .[] | select(.user.type == "Bot" and (.body | startswith("${COMMENT_MARK}"))) | .id
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$OURS" | tail -n 1)
          if [ -n "$id" ]; then set -- -X PATCH "$issues/comments/$id"; else set -- "$issues/$NUMBER/comments"; fi
          gh api --silent "$@" -F "body=@$RUNNER_TEMP/diff.md"
`;

/**
 * A job for merge requests would give them a pipeline without the repository's other jobs, so this one is for branches.
 * A job's own token cannot write a note.
 */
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
pplint diff:
  extends: pplint
  rules:
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: 0
  script:
${folder === '.' ? '' : `    - ${scalar(`cd ${word(folder)}`)}\n`}    - npm ci
    - ${program} install
    - git fetch origin "$CI_DEFAULT_BRANCH"
    - base=$(git merge-base FETCH_HEAD HEAD)
    - ${program} install "$base"
    - ${program} diff "$base" --format markdown > /tmp/diff.md || [ $? -eq 1 ]
    - cat /tmp/diff.md
    - >-
      [ -z "$PPLINT_GITLAB_TOKEN" ] || [ -z "$CI_OPEN_MERGE_REQUESTS" ] ||
      curl --fail --silent --show-error --output /dev/null
      --header "PRIVATE-TOKEN: $PPLINT_GITLAB_TOKEN" --data-urlencode body@/tmp/diff.md
      "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/\${CI_OPEN_MERGE_REQUESTS##*!}/notes"
  artifacts: null
`;
