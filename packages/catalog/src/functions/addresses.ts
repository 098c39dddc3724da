// Functions of network addresses.
import type * as Net from 'node:net';
import { types } from '@pplint/analysis';
import { factAt } from '../body/items.ts';
import { applyPure } from '../values/derive.ts';
import { flatten, List, sure, type Value } from '../values/value.ts';
import { asEntries, asText } from './arguments.ts';
import { legacy, type Model, type Models, pure } from './call.ts';

const BOOLEAN = types.boolean();

// Loaded here, since most runs have no use for it.
const net = (): typeof Net => require('node:net') as typeof Net;

interface Address {
  readonly address: string;
  readonly family: 'ipv4' | 'ipv6';
  readonly prefix: number | undefined;
}

/** As Ruby's IPAddr reads it; undefined if that refuses it. Masks and zones are not modelled. */
function addressOf(value: Value): Address | undefined {
  const [, address, prefix] = sure(/^([^/%\n]*)(?:\/(0|[1-9]\d*))?$/.exec(asText(value)) ?? undefined);
  const bare = address!.replace(/^\[(.*:.*)\]$/, '$1');
  const version = net().isIP(bare);
  if (version === 0 || Number(prefix ?? 0) > (version === 4 ? 32 : 128)) return undefined;
  return {
    address: bare,
    family: version === 4 ? 'ipv4' : 'ipv6',
    prefix: prefix === undefined ? prefix : Number(prefix),
  };
}

const lengthOf = ({ family, prefix }: Address): number => prefix ?? (family === 'ipv4' ? 32 : 128);

function isInRange(inner: Address, range: Address): boolean {
  if (inner.family !== range.family || lengthOf(inner) < lengthOf(range)) return false;
  const list = new (net().BlockList)();
  list.addSubnet(range.address, lengthOf(range), range.family);
  return list.check(inner.address, inner.family);
}

function enclosed(value: Value): Value {
  const found = value === '*' ? undefined : sure(addressOf(value));
  if (found?.family !== 'ipv6') return value;
  const { hostname } = new URL(`http://[${found.address}]`);
  // Ruby masks a network, and writes what may be an IPv4 address with dots.
  return sure(found.prefix === undefined && !/^\[::(?:ffff:)?\w+:\w+\]$/.test(hostname) ? hostname : undefined);
}

const isAddress = (family?: Address['family']): Model =>
  legacy((value) => {
    const found = addressOf(value);
    return found !== undefined && found.family === (family ?? found.family);
  }, BOOLEAN);

const KINDS: Readonly<Record<string, string>> = { ipaddress: 'ip', macaddress: 'mac' };

function hasInterface(interfaces: Value, kind: Value, wanted: Value): boolean {
  if (wanted === undefined) return asEntries(interfaces).has(kind);
  return [...asEntries(interfaces).values()].some(
    (each) => asEntries(each).get(KINDS[asText(kind)] ?? kind) === wanted,
  );
}

export const addressFunctions = (): Models => ({
  enclose_ipv6: legacy(
    (value) => new List([...new Set(flatten([value]).flatMap((item) => (item === undefined ? [] : [enclosed(item)])))]),
    types.arrayOf(types.string()),
  ),
  ip_in_range: pure(
    (address, ranges) => flatten([ranges]).some((range) => isInRange(sure(addressOf(address)), sure(addressOf(range)))),
    BOOLEAN,
  ),
  is_ip_address: isAddress(),
  is_ipv4_address: isAddress('ipv4'),
  is_ipv6_address: isAddress('ipv6'),
  'stdlib::has_interface_with': {
    call: (frame, { name, values }) =>
      applyPure(frame, name, hasInterface, [factAt(frame, 'networking', 'interfaces'), ...values], BOOLEAN),
  },
});
