import { defineRule } from '@pplint/linter/api';
import { attributeOf } from '../shared/resources.ts';
import { literalsOf, onSettingsInCode, settingsInData, type Setting } from './settings.ts';

const MODE_NAME = /(^|[_:])(mode|permissions|perms)$/;

/** With the sticky bit, as on `/tmp`, nobody can replace another's file. */
function isWorldWritable(mode: string): boolean {
  if (/^[0-7]{3,4}$/.test(mode)) return (parseInt(mode, 8) & 0o1002) === 0o0002;
  const isSymbolic = /^([ugoa]*([-+=][rwxXst]*)+,?)+$/.test(mode.slice(0, 40));
  return (
    isSymbolic && !mode.includes('t') && /(^|,)[ugoa]*[oa][ugoa]*[+=][rxXs]*w/.test(mode) && !/[oa]-[rx]*w/.test(mode)
  );
}

const reportOn = ({ at, text }: Setting): { at: Setting['at']; message: string; help: string } => ({
  at,
  message: `the mode ${text} lets every user write`,
  help: 'give a group the right instead, or set the sticky bit on a shared directory',
});

export default defineRule({
  name: 'world_writable',
  presets: ['security'],
  category: 'fault',
  summary: 'A file mode lets every user write.',
  why: 'Any account on the machine can then change what a service or root reads and runs.',
  mayBeWrong: 'The folder around the file may keep other users out.',
  bad: `file { '/etc/app.conf': mode => '0666' }`,
  good: `file { '/etc/app.conf': mode => '0644' }`,
  files: ['manifest', 'plan', 'hieraData'],
  create({ report }) {
    const onLinks = new Set<number>();
    return {
      ResourceBody(body) {
        const isLink = literalsOf(attributeOf(body, 'ensure')?.value).some(({ text }) =>
          /^((sym)?link|absent)$/.test(text),
        );
        if (isLink) for (const { at } of literalsOf(attributeOf(body, 'mode')?.value)) onLinks.add(at.start);
      },
      ...onSettingsInCode(
        (name) => MODE_NAME.test(name),
        (setting) => isWorldWritable(setting.text) && !onLinks.has(setting.at.start) && report(reportOn(setting)),
      ),
    };
  },
  checkText(context) {
    for (const setting of settingsInData(context)) {
      if (setting.isString && MODE_NAME.test(setting.name) && isWorldWritable(setting.text))
        context.report(reportOn(setting));
    }
  },
});
