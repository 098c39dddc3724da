// What `file`, `tidy`, `filebucket` and stdlib's `file_line` check.
import { quote } from '@pplint/grammar/quoting';
import type { AttributeFault, ResourceValues } from '../model.ts';
import { textOf } from '../types/core.ts';
import { optionsOf } from '../types/match.ts';
import type { PuppetType } from '../types/model.ts';
import { describeValue } from '../types/print.ts';
import { isAbsolute, needsAbsolute, startOf, whereNot } from './paths.ts';
import { elementsOf, isSet, isUnset, namevar, scalarText, type TypeRules, unwrapped, type Wanted } from './wanted.ts';

const FILE_MODE = /^(?:0?[0-7]{1,4}|[ugoa]*[-=+][-=+rstwxXugo]*(?:,[ugoa]*[-=+][-=+rstwxXugo]*)*)$/m;
const STATES = /^(?:absent|false|file|present|directory|link)$/;
const SCHEMES = ['file:/', 'puppet:/', 'http:/', 'https:/'];
const DIGEST_LENGTHS: Readonly<Record<string, number>> = {
  md5: 32,
  sha1: 40,
  sha224: 56,
  sha256: 64,
  sha384: 96,
  sha512: 128,
};

function* checkMode(given: PuppetType | undefined): Generator<AttributeFault> {
  for (const mode of elementsOf(given)) {
    if (mode.kind === 'integer' || mode.kind === 'boolean') {
      const message = `a file's mode must be a String, not ${mode.kind === 'integer' ? 'an Integer' : 'a Boolean'}`;
      yield { attribute: 'mode', message, help: "quote it, as in '0644'" };
    } else if (!FILE_MODE.test(textOf(mode) ?? '0')) {
      const help = "write octal digits such as '0644', or a symbolic mode such as 'u=rw,go=r'";
      yield { attribute: 'mode', message: `${quote(textOf(mode)!)} is not a file mode`, help };
    }
  }
}

/** Puppet does not count a `false`, nor an empty list of contents. */
function isCreator(name: string, given: PuppetType | undefined): boolean {
  const value = unwrapped(given);
  const isText = ({ kind }: PuppetType): boolean => kind === 'string' || kind === 'enum' || kind === 'pattern';
  return isSet(value) && (optionsOf(value).every(isText) || (name === 'source' && value.kind === 'tuple'));
}

function* checkCreators({ attributes }: ResourceValues): Generator<AttributeFault> {
  const [first, second] = ['content', 'source', 'target'].filter((name) => isCreator(name, attributes.get(name)));
  const ensure = scalarText(attributes.get('ensure'));
  if (second) {
    yield {
      attribute: second,
      message: `a file cannot have both '${first}' and '${second}'`,
      help: 'keep one of them',
    };
  } else if (first && first !== 'target' && ensure && !STATES.test(ensure)) {
    const message = `'ensure' takes ${quote(ensure)} for the target of a link, and a link cannot have a '${first}'`;
    yield { attribute: 'ensure', message, help: "write 'file', 'directory', 'link', 'present' or 'absent'" };
  }
}

function* checkSources({ attributes, platform }: ResourceValues): Generator<AttributeFault> {
  for (const source of elementsOf(attributes.get('source'))) {
    const start = startOf(source);
    if (start === undefined || isAbsolute(start.split('\n')[0]!, platform)) continue;
    const isWhole = textOf(source) !== undefined;
    const lower = start.toLowerCase();
    if (SCHEMES.some((scheme) => lower.startsWith(scheme) || (!isWhole && scheme.startsWith(lower)))) continue;
    const wanted = `an absolute path${whereNot(start, platform) && ' of its system'} or a puppet:, file: or http(s): URL`;
    yield {
      attribute: 'source',
      message: `a file's source must be ${wanted}, not ${isWhole && !start.includes('\n') ? quote(start) : describeValue(source)}`,
      help: start.includes('\n')
        ? "a file's text goes in 'content'"
        : "a module's file is 'puppet:///modules/MODULE/NAME'",
    };
  }
}

function* checkChecksum({ attributes }: ResourceValues): Generator<AttributeFault> {
  const kind = textOf(attributes.get('checksum')) ?? '';
  const refused = kind === 'none' ? ['content', 'source'] : kind === 'mtime' || kind === 'ctime' ? ['content'] : [];
  const creator = refused.find((name) => isCreator(name, attributes.get(name)));
  if (creator)
    yield { attribute: 'checksum', message: `a file with the checksum '${kind}' cannot have a '${creator}'` };

  // Which kind is the default is a setting, so only one that is given counts.
  const length = Object.hasOwn(DIGEST_LENGTHS, kind) ? DIGEST_LENGTHS[kind] : undefined;
  const digest = textOf(attributes.get('checksum_value'));
  if (length && digest !== undefined && !new RegExp(`^[\\da-f]{${length}}$`, 'im').test(digest))
    yield { attribute: 'checksum_value', message: `a checksum of ${kind} must be ${length} hexadecimal digits` };
}

const READ_ONLY: Wanted = { is: 'left out, since it is only read', array: 'each' };

export const file: TypeRules = {
  values: {
    content: { is: 'a String', text: true, array: 'each', help: 'convert it with String(), or use a template' },
    source: { is: 'a path or a URL', text: true, array: 'each' },
    group: {
      is: 'a name or a number',
      text: /./s,
      integer: true,
      float: true,
      boolean: Boolean,
      hash: true,
      array: 'each',
    },
    backup: { is: 'a filebucket, a suffix or false', text: true, boolean: true, array: 'any' },
    ignore: { is: 'a glob or an Array of them', text: true, boolean: (it) => !it, array: 'any' },
    type: READ_ONLY,
    ctime: READ_ONLY,
    mtime: READ_ONLY,
  },
  reads: 'path name ensure mode content source target recurse checksum checksum_value staging_location'.split(' '),
  *check(resource) {
    const { attributes } = resource;
    yield* needsAbsolute(resource, ...namevar(resource, 'path'), "a file's path");
    yield* needsAbsolute(resource, 'staging_location', attributes.get('staging_location'), "a file's staging_location");
    yield* checkMode(attributes.get('mode'));
    yield* checkCreators(resource);
    yield* checkSources(resource);
    yield* checkChecksum(resource);
    const recurse = scalarText(attributes.get('recurse')) ?? 'false';
    if (recurse === 'remote' && isUnset(resource, 'source')) {
      yield { attribute: 'recurse', message: "a file with 'recurse => remote' needs a source" };
    } else if (!/^(?:true|false|remote)$/.test(recurse)) {
      const message = `'recurse' of file must be true, false or 'remote', not ${quote(recurse)}`;
      yield { attribute: 'recurse', message };
    }
  },
};

/** Puppet takes the last of several digits for the unit, so only one digit may go without. */
export const tidy: TypeRules = {
  values: {
    recurse: { is: 'true, false or a depth', text: /^(?:true|false|inf|\d+)$/, integer: true, boolean: true },
    age: { is: "a number and one of the units s, m, h, d and w, as in '30d'", text: /^(?:\d|\d+[smhdw]\w*)$/im },
    size: { is: "a number and one of the units b, k, m, g and t, as in '10m'", text: /^(?:\d|\d+[bkmgt]\w*)$/im },
  },
  reads: ['matches', 'recurse'],
  *check(resource) {
    const { attributes } = resource;
    const isFlat = isUnset(resource, 'recurse') || /^(?:0|false)$/.test(scalarText(attributes.get('recurse')) ?? '');
    if (isFlat && isSet(attributes.get('matches')))
      yield { attribute: 'matches', message: "a tidy with 'matches' must recurse", help: "add 'recurse => 1'" };
  },
};

export const filebucket: TypeRules = {
  reads: ['path'],
  *check(resource) {
    const path = resource.attributes.get('path');
    if (path?.kind === 'string') yield* needsAbsolute(resource, 'path', path, "a filebucket's path");
  },
};

const REPLACE_ALL = 'replace_all_matches_not_matching_line';

export const fileLine: TypeRules = {
  reads: ['path', 'line', 'ensure', 'match', 'match_for_absence', 'multiple', 'replace', REPLACE_ALL],
  *check(resource) {
    const { attributes } = resource;
    const textAt = (name: string): string | undefined => scalarText(attributes.get(name));
    const isNot = (name: string, text: string): boolean => isUnset(resource, name) || (textAt(name) ?? text) !== text;
    yield* needsAbsolute(resource, 'path', attributes.get('path'), "a file_line's path");
    if (isUnset(resource, 'path')) yield { attribute: undefined, message: "a file_line needs a 'path'" };
    const needsLine = isNot('ensure', 'absent') || isNot('match_for_absence', 'true') || isUnset(resource, 'match');
    if (needsLine && isUnset(resource, 'line')) {
      const help = textAt('ensure') === 'absent' ? "to remove by 'match', add 'match_for_absence => true'" : undefined;
      yield { attribute: undefined, message: "a file_line needs a 'line'", help };
    }
    const off = textAt(REPLACE_ALL) === 'true' && ['multiple', 'replace'].find((name) => textAt(name) === 'false');
    if (off) yield { attribute: off, message: `'${off}' of file_line cannot be false with '${REPLACE_ALL}'` };
  },
};
