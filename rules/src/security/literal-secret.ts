import {
  defineRule,
  isSecretName,
  isSecretValue,
  secretFormOf,
  type Expression,
  type Range,
  type TextContext,
} from '@pplint/linter/api';
import { isSample, onSettingsInCode, rangeOfText, type Setting, settingsInData, textOf } from './settings.ts';

function reportSecret(context: TextContext, at: Range, message: string): void {
  if (isSample(context)) return;
  context.report({
    at,
    message,
    secret: true,
    help: 'keep it in eyaml or Vault, and replace it: it stays in the history',
  });
}

/** `auth_key: k8s_staging` says which key to use. Keys themselves are made by programs, and hold no words. */
const namesAKey = ({ name, text }: Setting): boolean =>
  /key$/i.test(name) && /^[a-z][a-z\d]{1,11}(_[a-z]{2,12})+$/.test(text);

function checkSetting(context: TextContext, setting: Setting): void {
  const { name, text, isString, at } = setting;
  if (isString && isSecretValue(text) && !secretFormOf(text) && !namesAKey(setting))
    reportSecret(context, at, `${name} is set to a secret in plain text`);
}

function checkForm(context: TextContext, text: string, at: Range): void {
  const form = secretFormOf(text);
  const password = /:\/\/[\w.-]*:([^\s@/]+)@/.exec(text)?.[1];
  if (form && (password === undefined || isSecretValue(password)))
    reportSecret(context, at, `this is ${form} in plain text`);
}

export default defineRule({
  name: 'literal_secret',
  presets: ['security'],
  category: 'fault',
  summary: 'A password, token or private key stands in a manifest or in plain Hiera data.',
  why: "Everyone who can read the repository has it, for ever. pplint never prints the value. A module's examples and tests are passed over.",
  mayBeWrong: 'It goes by names and forms, so the value may be public, or only for a test system.',
  bad: `mysql::db { 'shop': password => 'hunter2-shop' }`,
  good: `mysql::db { 'shop': password => lookup('shop::db_password') }`,
  files: ['manifest', 'plan', 'hieraData'],
  create(context) {
    const checkString = (node: Expression): void =>
      checkForm(context, textOf(node)!.replaceAll('\0', '$'), rangeOfText(node));
    return {
      ...onSettingsInCode(isSecretName, (setting) => checkSetting(context, setting)),
      String: checkString,
      InterpolatedString: checkString,
      Heredoc: checkString,
    };
  },
  checkText(context) {
    for (const setting of settingsInData(context)) {
      checkForm(context, setting.text, setting.at);
      if (isSecretName(setting.name)) checkSetting(context, setting);
    }
  },
});
