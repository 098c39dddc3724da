import { defineRule } from '@pplint/linter/api';

const PROFILE = { 'site/profile/manifests/base.pp': 'class profile::base { }\n' };

export default defineRule({
  name: 'invalid_environment_conf',
  presets: ['recommended'],
  summary: '`environment.conf` has a line that Puppet refuses or ignores, or a path that cannot be what was meant.',
  why: 'A line that Puppet refuses stops every node of the environment, and is an error. One that it ignores or misreads hides modules or the main manifest, and is a warning.',
  mayBeWrong: 'A path that does not exist here may exist on the server.',
  bad: { ...PROFILE, 'environment.conf': 'modulepath = site:${basemodulepath}\n' },
  good: { ...PROFILE, 'environment.conf': 'modulepath = site:$basemodulepath\n' },
  severity: 'error',
  files: ['environmentConf'],
  checkText({ project, report }) {
    for (const { start, end, message, help, isRefused } of project.settingFaults())
      report({ at: { start, end }, message, help, unproven: !isRefused });
  },
});
