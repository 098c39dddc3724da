import { readPuppetLintSettings, type Settings } from '@pplint/linter';
import { Boundary, diskHost, type Host, isInside, joinPath, relativePath } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { defineCommand } from '../command.ts';
import { cwd, shown, workTreeOf } from '../files.ts';
import { configText } from '../init/config.ts';
import { prevailingLayout } from '../init/indent.ts';
import { githubWorkflow, gitlabJob, preCommitConfig } from '../init/templates.ts';
import { openLinter } from '../open.ts';
import { harmless, print, printNotice } from '../terminal.ts';
import { isTaken, refuseOutside, writeFile } from '../write/write.ts';

const MAX_SAMPLES = 300;

/** A user's own rc file is no part of the repository's settings. */
const boundary = new Boundary(diskHost, cwd);
boundary.admit(cwd);
const repositoryOnly: Host = {
  ...diskHost,
  read: (path) =>
    isInside(cwd, path) ? boundary.read(path) : { failure: 'missing', message: 'it is outside the repository' },
};

function textOf(path: string): string {
  const text = diskHost.read(path);
  return typeof text === 'string' ? text : '';
}

async function measureLayout(settings: Settings): Promise<Settings> {
  const { files } = await openLinter({ 'no-config': true }, settings).findFiles([cwd]);
  const manifests = files.filter((path) => path.endsWith('.pp'));
  const stride = Math.ceil(manifests.length / MAX_SAMPLES);
  return prevailingLayout(manifests.filter((_, index) => index % stride === 0).map(textOf));
}

async function repositoryConfig(): Promise<string> {
  const ruleNames = ruleSet.rules.map(({ name }) => name);
  const { settings, output, notices } = readPuppetLintSettings(repositoryOnly, cwd, ruleNames);
  notices.forEach(printNotice);
  if (Object.keys(output).length > 0) {
    printNotice(
      "pplint.yaml has no key for output settings such as fail-on-warnings; pplint goes on reading them from puppet-lint's files",
    );
  }
  const usesPlugins = /^[^#\n]*voxpupuli-(puppet-lint-plugins|test)\b/m.test(textOf(joinPath(cwd, 'Gemfile')));
  const presets = usesPlugins ? ['voxpupuli', 'recommended'] : ['recommended'];
  return configText({ ...(await measureLayout(settings)), ...settings, presets }, ruleNames);
}

async function create(root: string, file: string, text: string): Promise<void> {
  const path = joinPath(root, file);
  const name = harmless(shown(path));
  if (!isTaken(path)) {
    refuseOutside(root, path);
    await writeFile(path, text);
    print(`Wrote ${name}.\n`);
  } else if (file === 'pplint.yaml' || textOf(path).includes('pplint')) {
    print(`${name} exists, and is left as it is.\n`);
  } else {
    print(`${name} exists, and is left as it is. Merge this into it:\n\n${text}\n`);
  }
}

export default defineCommand({
  description:
    "Writes pplint.yaml in the working directory, from puppet-lint's rc file, the settings in the Rakefile and the indent that the manifests use. " +
    'It overwrites nothing: for a hook or job whose file exists, it prints what to add.',
  options: {
    'pre-commit': { help: 'Also write .pre-commit-config.yaml' },
    github: { help: 'Also write .github/workflows/pplint.yml' },
    gitlab: { help: 'Also write .gitlab-ci.yml' },
  },
  async run(values): Promise<0> {
    // Hooks and jobs are read at the top of the repository, wherever the Puppet code lies.
    const top = workTreeOf(cwd) ?? cwd;
    const home = [cwd, top].find((folder) => /"pplint"\s*:/.test(textOf(joinPath(folder, 'package.json'))));
    const isDependency = home !== undefined;
    const program = joinPath(home ?? cwd, 'node_modules/.bin/pplint');
    const job = { folder: relativePath(top, cwd), program: relativePath(cwd, program) };
    await create(cwd, 'pplint.yaml', await repositoryConfig());
    if (values['pre-commit'])
      await create(
        top,
        '.pre-commit-config.yaml',
        preCommitConfig(isDependency ? relativePath(top, program) : 'pplint'),
      );
    if (values.github) await create(top, '.github/workflows/pplint.yml', githubWorkflow(job));
    if (values.gitlab) await create(top, '.gitlab-ci.yml', gitlabJob(job));
    if ((values.github || values.gitlab) && !isDependency) {
      printNotice(
        "the job installs pplint from package.json: run 'npm install --save-dev' with pplint's git URL or tarball, and commit the result",
      );
    }
    return 0;
  },
});
