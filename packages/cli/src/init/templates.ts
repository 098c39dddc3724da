// The texts of the hook and the jobs.
import { posix } from 'node:path';
import { COMMENT_MARK } from '../compare/markdown.ts';

export interface Hook {
  /** From the top of the repository. */
  readonly program: string;
  readonly formats: boolean;
}

export interface Job {
  /** Where the job runs, from the top of the repository. */
  readonly folder: string;
  /** From that folder. */
  readonly program: string;
  /** What npm installs pplint from. Without it, `package.json` says. */
  readonly source: string | undefined;
  readonly formats: boolean;
  /** It is not known that all modules can be had, so the job goes on without those that cannot. */
  readonly mayLackModules: boolean;
}

/** For a shell. */
export const word = (text: string): string =>
  /^[\w./][\w./:@+-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

const scalar = (text: string): string =>
  /^(?!true$|false$|null$|yes$|no$|on$|off$)(?:[a-z]|\.+[a-z/])[\w ./^|-]*$/.test(text) ? text : JSON.stringify(text);

export const hookCommand = ({ program }: Hook): string => `${word(program)} check --staged --force-exclude`;

const formatHook = ({ program }: Hook): string => String.raw`
    - id: pplint-format
      name: pplint format
      entry: ${scalar(`${word(program)} format --force-exclude`)}
      language: system
      files: '\.pp$'
      types: [text]
      require_serial: true`;

/** An item of pre-commit's `repos`. Without `verbose` it would hide the warnings of a hook that passes. */
export const preCommitRepo = (hook: Hook): string => String.raw`- repo: local
  hooks:
    - id: pplint
      name: pplint
      entry: ${scalar(hookCommand(hook))}
      language: system
      files: '(\.(pp|epp|erb|ya?ml|eyaml|json)|(^|/)(Puppetfile|environment\.conf|lib/.+\.rb))$'
      always_run: true
      require_serial: true
      verbose: true${hook.formats ? formatHook(hook) : ''}
`;

const installModules = ({ program, mayLackModules }: Job, revision = ''): string =>
  `${word(program)} install${revision && ` ${revision}`}${mayLackModules ? ' || true' : ''}`;

const setUp = (job: Job): string[] => [
  job.source === undefined ? 'npm ci' : `npm install --global ${word(job.source)}`,
  installModules(job),
];

const checks = ({ program, formats }: Job, options = ''): string[] => [
  word(program) + options,
  ...(formats ? [`${word(program)} format --check`] : []),
];

const items = (prefix: string, commands: readonly string[]): string =>
  commands.map((command) => prefix + scalar(command)).join('\n');

const runSteps = (...commands: string[]): string => items('      - run: ', commands);

/** `checkout` is what follows the step of that name. */
const githubSetUp = (job: Job, checkout = ''): string => `    runs-on: ubuntu-latest
${job.folder === '.' ? '' : `    defaults:\n      run:\n        working-directory: ${scalar(job.folder)}\n`}    steps:
      - uses: actions/checkout@v5${checkout}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/pplint/store
          key: pplint-\${{ hashFiles('**/Puppetfile*', '**/.fixtures.yml', '**/metadata.json') }}
          restore-keys: pplint-
${runSteps(...setUp(job))}`;

/** For a pull request GitHub checks out a merge, whose first parent is the base. A fork's request cannot be commented on. */
export const githubWorkflow = (job: Job): string => `name: pplint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  pplint:
${githubSetUp(job)}
${runSteps(...checks(job))}
  diff:
    if: github.event_name == 'pull_request'
    permissions:
      contents: read
      pull-requests: write
${githubSetUp(job, '\n        with:\n          fetch-depth: 2\n          persist-credentials: false')}
${runSteps(installModules(job, 'HEAD^'))}
      - run: |
          ${word(job.program)} diff HEAD^ --format markdown > "$RUNNER_TEMP/diff.md" || [ $? -eq 1 ]
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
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
 * A job's own token cannot write a note. Its `before_script` displaces the file's, which is for another image.
 */
export const gitlabJobs = (job: Job, stage: string | undefined): string => `pplint:
${stage === undefined ? '' : `  stage: ${scalar(stage)}\n`}  image: node:22
  variables:
    PPLINT_CACHE_DIR: $CI_PROJECT_DIR/.pplint-cache
  cache:
    key: pplint
    paths: [.pplint-cache/store]
  before_script:
${items('    - ', [...(job.folder === '.' ? [] : [`cd ${word(job.folder)}`]), ...setUp(job)])}
  script:
${items('    - ', checks(job, ' --format codeclimate --output-file gl-code-quality-report.json'))}
  artifacts:
    when: always
    reports:
      codequality: ${scalar(posix.join(job.folder, 'gl-code-quality-report.json'))}
pplint diff:
  extends: pplint
  rules:
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: 0
  script:
    - |
      git fetch origin "$CI_DEFAULT_BRANCH"
      base=$(git merge-base FETCH_HEAD HEAD)
      ${installModules(job, '"$base"')}
      ${word(job.program)} diff "$base" --format markdown > /tmp/diff.md || [ $? -eq 1 ]
      cat /tmp/diff.md
    - >-
      [ -z "$PPLINT_GITLAB_TOKEN" ] || [ -z "$CI_OPEN_MERGE_REQUESTS" ] ||
      curl --fail --silent --show-error --output /dev/null
      --header "PRIVATE-TOKEN: $PPLINT_GITLAB_TOKEN" --data-urlencode body@/tmp/diff.md
      "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/\${CI_OPEN_MERGE_REQUESTS##*!}/notes"
  artifacts: null
`;
