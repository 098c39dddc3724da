/** A Bolt project with one task, for the rules' examples. */
export const PROJECT = {
  'bolt-project.yaml': 'name: ops\n',
  'tasks/restart.sh': 'systemctl restart "$PT_service"\n',
};
