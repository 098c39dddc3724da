import { defineRule, type Expression, type TextContext } from '@pplint/linter/api';
import { onSettingsInCode, type Setting, settingsInData, textOf } from './settings.ts';

/** `repo_gpgcheck` is about the index, and is off by default. */
const CHECKS = /(?<!repo_)gpg_?check$/;
const ALLOWS = /(^|[_:])allow_(unsigned|unauthenticated)$/;
const FLAG =
  /--(nogpgcheck|no-gpg-checks?|allow-unauthenticated|nosignature)\b|\[[^\]\n]{0,80}\btrusted=yes|AllowUnauthenticated[ =]"?(true|1)|^\s*gpgcheck\s*=\s*0/m;
const HELP = "import the repository's signing key instead";

function checkSetting({ report }: TextContext, { name, text, at }: Setting): void {
  const isOff = CHECKS.test(name) ? /^(0|false|no)$/i.test(text) : ALLOWS.test(name) && text === 'true';
  if (isOff) report({ at, message: `${name} turns off the check of package signatures`, help: HELP });
}

function checkFlags({ report }: TextContext, text: string, at: Setting['at']): void {
  if (FLAG.test(text)) report({ at, message: 'this option turns off the check of package signatures', help: HELP });
}

export default defineRule({
  name: 'gpg_check_disabled',
  category: 'fault',
  summary: 'Package signatures are not checked.',
  why: 'Whoever controls the mirror, or the network on the way to it, can then install anything as root.',
  bad: `yumrepo { 'tools': gpgcheck => 0 }`,
  good: `yumrepo { 'tools': gpgcheck => 1 }`,
  files: ['manifest', 'plan', 'hieraData'],
  create(context) {
    const checkString = (node: Expression): void => checkFlags(context, textOf(node)!, node);
    return {
      ...onSettingsInCode(
        (name) => CHECKS.test(name) || ALLOWS.test(name),
        (setting) => checkSetting(context, setting),
      ),
      String: checkString,
      InterpolatedString: checkString,
      Heredoc: checkString,
    };
  },
  checkText(context) {
    for (const setting of settingsInData(context)) {
      checkSetting(context, setting);
      checkFlags(context, setting.text, setting.at);
    }
  },
});
