import { defineRule, type Expression, type Node, type TextContext } from '@pplint/linter/api';
import { attributeOf } from '../shared/resources.ts';
import { literalsOf, onSettingsInCode, type Setting, settingsInData, textOf } from './settings.ts';

/** `repo_gpgcheck` is about the index, and is off by default. Where it is on, the index vouches for each package by its checksum. */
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

/** `if $trust_repo { $option = '[trusted=yes]' }` only offers the option, which is off until a caller asks for it. */
function isOffered(ancestors: readonly Node[]): boolean {
  const [choice, , assignment] = ancestors.slice(-3);
  return choice?.type === 'If' && choice.test.type === 'Variable' && assignment?.type === 'Assignment';
}

export default defineRule({
  name: 'gpg_check_disabled',
  presets: ['security'],
  category: 'fault',
  summary: 'Package signatures are not checked.',
  why: 'Whoever controls the mirror, or the network on the way to it, can then install anything as root.',
  mayBeWrong: 'The repository may be local, or be trusted for another reason.',
  bad: `yumrepo { 'tools': gpgcheck => 0 }`,
  good: `yumrepo { 'tools': gpgcheck => 1 }`,
  files: ['manifest', 'plan', 'hieraData'],
  create(context) {
    const checkString = (node: Expression, ancestors: readonly Node[]): void => {
      if (!isOffered(ancestors)) checkFlags(context, textOf(node)!, node);
    };
    const besideSignedIndex = new Set<number>();
    return {
      ResourceBody(body) {
        const values = (name: string): ReturnType<typeof literalsOf> => literalsOf(attributeOf(body, name)?.value);
        if (!values('repo_gpgcheck').some(({ text }) => /^(1|true|yes)$/i.test(text))) return;
        for (const { at } of values('gpgcheck')) besideSignedIndex.add(at.start);
      },
      ...onSettingsInCode(
        (name) => CHECKS.test(name) || ALLOWS.test(name),
        (setting) => besideSignedIndex.has(setting.at.start) || checkSetting(context, setting),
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
