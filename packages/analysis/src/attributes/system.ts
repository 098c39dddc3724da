// What the types for packages, services, hosts and mounts check.
import { quote } from '@pplint/grammar/quoting';
import { textOf } from '../types/core.ts';
import { isUnset, namevar, ONE_WORD, SWITCH, TEXT, type TypeRules, type Wanted } from './wanted.ts';

export const packageRules: TypeRules = {
  values: { name: { ...TEXT, help: 'for several packages, make the title an Array' } },
  reads: ['ensure', 'mark', 'install_options'],
  *check({ attributes }) {
    const ensure = textOf(attributes.get('ensure'));
    if (textOf(attributes.get('mark')) !== undefined && (ensure === 'absent' || ensure === 'purged'))
      yield { attribute: 'mark', message: `a package that is ${ensure} cannot have a mark` };
    const options = attributes.get('install_options');
    if (options?.kind === 'tuple' && options.elements.some(({ kind }) => /^(?:integer|tuple|undef)$/.test(kind)))
      yield { attribute: 'install_options', message: "each of a package's install_options must be a String or a Hash" };
  },
};

export const service: TypeRules = {
  values: { path: { is: 'a String or an Array', text: true, array: 'any' } },
  reads: ['enable'],
  *check(resource) {
    const { attributes, platform } = resource;
    const enable = textOf(attributes.get('enable'));
    const isWindowsOnly = enable === 'manual' || enable === 'delayed';
    const isRefused = platform === 'windows' ? enable === 'mask' : platform === 'posix' && isWindowsOnly;
    const where = isWindowsOnly ? 'only on Windows' : 'only under systemd';
    if (isRefused && isUnset(resource, 'provider'))
      yield { attribute: 'enable', message: `'enable' of service can be '${enable}' ${where}` };
  },
};

const isOctet = (text: string): boolean => /^\d{1,3}$/.test(text) && Number(text) < 256;

function isAddress(text: string): boolean {
  const octets = text.split('.');
  return (octets.length === 4 && octets.every(isOctet)) || /^ *[\da-f]*:[\da-f]*:[\da-f:.]*(?:%.+)? *$/i.test(text);
}

export const host: TypeRules = {
  values: {
    ip: { is: 'an IP address', text: isAddress, array: 'each' },
    host_aliases: { ...ONE_WORD, is: 'an Array of names, without spaces', undef: true },
    comment: { is: 'one line of text', text: /^[^\r\n]*$/, hash: true, array: 'each' },
  },
  reads: ['name'],
  *check(resource) {
    const [attribute, value] = namevar(resource, 'name');
    const name = textOf(value);
    const labels = name?.replace(/\.+$/, '').split('.') ?? [];
    if (name && !labels.every((label) => /^\w(?:[\w-]*\w)?$/.test(label)))
      yield { attribute, message: `${quote(name)} is not the name of a host` };
  },
};

export const mount: TypeRules = {
  values: { fstype: ONE_WORD, options: ONE_WORD, atboot: { ...SWITCH, array: 'each' } },
};

const YUM_SWITCH: Wanted = {
  is: 'true, false, 1 or 0',
  text: /^(?:true|false|0|1|no|yes|absent)$/im,
  integer: (it) => it === 0 || it === 1,
  boolean: true,
  array: 'each',
};
const YUM_URLS: Wanted = {
  is: 'a file:, ftp: or http(s): URL',
  text: /^(?:absent$|\s*$|\s*(?:file|ftp|https?):)/i,
  array: 'each',
};

export const yumrepo: TypeRules = {
  values: {
    ...Object.fromEntries(['enabled', 'gpgcheck', 'repo_gpgcheck', 'sslverify'].map((name) => [name, YUM_SWITCH])),
    ...Object.fromEntries(['baseurl', 'gpgkey', 'mirrorlist', 'metalink'].map((name) => [name, YUM_URLS])),
  },
};

export const resources: TypeRules = {
  values: {
    purge: SWITCH,
    unless_uid: {
      is: 'a number or an Array of them',
      text: /^\s*-?\d+\s*$/,
      integer: true,
      array: 'each',
      help: 'for a range, use range()',
    },
  },
  reads: ['name'],
};
