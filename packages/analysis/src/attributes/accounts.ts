// What the types for users, groups and their keys check.
import { quote } from '@pplint/grammar/quoting';
import { textOf } from '../types/core.ts';
import { isAbsolute } from './paths.ts';
import { elementsOf, isUnset, namevar, SWITCH, type TypeRules, unwrapped, type Wanted } from './wanted.ts';

const DAYS: Wanted = { is: 'a number of days', text: /^-?\d+$/m, integer: true, array: 'each' };

export const user: TypeRules = {
  values: {
    groups: { is: 'the name of a group', text: true, hash: true, array: 'each' },
    expiry: { is: "a date such as '2030-12-31', or 'absent'", text: /^(?:absent|\d{4}-\d\d-\d\d)$/m, array: 'each' },
    managehome: SWITCH,
    password_min_age: DAYS,
    password_max_age: DAYS,
    password_warn_days: DAYS,
    purge_ssh_keys: {
      is: "true, false or paths that are absolute or begin with '~/'",
      text: (it) => /^(?:true$|false$|~\/|%h\/)/.test(it) || isAbsolute(it, undefined),
      boolean: true,
      array: 'each',
    },
  },
  reads: ['groups', 'password'],
  *check({ attributes }) {
    for (const name of elementsOf(attributes.get('groups')).map(textOf)) {
      if (name === undefined || !/^\d*$|,/.test(name)) continue;
      const help = "list names in an array, as in ['adm', 'wheel']";
      yield { attribute: 'groups', message: `${quote(name)} is not the name of a group`, help };
    }
    if (textOf(unwrapped(attributes.get('password')))?.includes(':'))
      yield { attribute: 'password', message: "a user's password cannot have a ':'", help: 'give only its hash' };
  },
};

export const group: TypeRules = {
  values: {
    gid: {
      is: 'a number',
      text: /^[-\d]+$/m,
      integer: true,
      float: true,
      boolean: true,
      hash: true,
      undef: true,
      array: 'each',
    },
  },
};

export const sshAuthorizedKey: TypeRules = {
  values: {
    key: { is: 'the key alone, without its type, comment or line break', text: /^\S*$/, undef: true, array: 'each' },
    type: {
      is: "a type of key, such as 'ssh-ed25519'",
      text: /^(?:(?:ssh|ecdsa|sk)-|(?:rsa|dsa|ed25519(?:-sk)?)$)/,
      array: 'each',
    },
    options: { is: `an Array of 'option' or 'option="value"'`, text: /^[-\w]+(?:=".*")?$/m, array: 'each' },
  },
  reads: ['user', 'target'],
  *check(resource) {
    if (isUnset(resource, 'user') && isUnset(resource, 'target'))
      yield { attribute: undefined, message: "an ssh_authorized_key needs a 'user' or a 'target'" };
  },
};

export const sshkey: TypeRules = {
  values: {
    host_aliases: { is: 'an Array of names, without spaces or commas', text: /^[^\s,]*$/, undef: true, array: 'each' },
  },
  reads: ['name'],
  *check(resource) {
    const [attribute, name] = namevar(resource, 'name');
    if (/[\s,]/.test(textOf(name)?.split('@', 1)[0] ?? '')) {
      const message = `the name of an sshkey cannot have a space or a comma, and ${quote(textOf(name)!)} does`;
      yield { attribute, message, help: "put further names in 'host_aliases'" };
    }
  },
};
