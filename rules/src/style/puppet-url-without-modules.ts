import { defineRule, type Node } from '@pplint/linter/api';
import { insert } from '../shared/edits.ts';
import { leadingText } from '../shared/words.ts';

export default defineRule({
  name: 'puppet_url_without_modules',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'The path of a `puppet://` URL does not start with `modules/`.',
  why: "Its first part then names a mount point of the file server, so a module's file is not found.",
  mayBeWrong: 'The first part may be a mount point in `fileserver.conf`.',
  bad: { 'modules/ntp/manifests/init.pp': `class ntp {\n  $source = 'puppet:///ntp/ntp.conf'\n}` },
  good: { 'modules/ntp/manifests/init.pp': `class ntp {\n  $source = 'puppet:///modules/ntp/ntp.conf'\n}` },
  fix: 'unsafe',
  fixSafety: 'The address then names another file.',
  create({ file, module, project, report }) {
    const check = (node: Node): void => {
      const url = leadingText(node);
      if (!url.startsWith('puppet://')) return;
      const [, server, mount] = /^(puppet:\/\/[^/]*\/)([^/]+)/.exec(url) ?? [];
      if (!server || !mount || mount === 'modules') return;
      // Any other name may be a mount point in fileserver.conf.
      const isModule = module()?.name === mount || project.module(mount) !== undefined;
      const edits = [insert(node.start + 1 + server.length, 'modules/')];
      report({
        at: node,
        message: `puppet:// URL starts with ${mount}/ instead of modules/`,
        help: `write ${server}modules/${mount}/…, unless ${mount} is a mount point of your file server`,
        fix: file.text.startsWith(server, node.start + 1)
          ? { title: 'Add modules/', safety: isModule ? 'unsafe' : 'suggestion', edits }
          : undefined,
      });
    };
    return { String: check, InterpolatedString: check };
  },
});
