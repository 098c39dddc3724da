import { expect, test } from 'vitest';
import { regexFault } from './regex.ts';

const patterns = ([raw]) => raw.trim().split(/\s+/);
const list = (strings) => patterns(strings.raw);

test.each(list`
  \A\h++\z  (?i:a)(?-mx)b  (?<n>a)\k<n>\g<n>  [[:alpha:]&&[^a]]  []a]  [\w-a]  a{,3}{2}  {  a]  (?#\))a  (?<=a{2}|bc)
  (?>a)(?~b)  (a)\1  \p{Alpha}\u{1F600}  ^*  (?x)a#(
`)('Ruby accepts %s', (pattern) => expect(regexFault(pattern)).toBeUndefined());

test.each(list`
  (a  a)  [a  []  [z-a]  +a  (a|*)  (?P<n>a)  (?<1>a)  \1  \k<n>  (?<=a+)  C:\users  a{100001}  (?#a
`)('Ruby rejects %s', (pattern) => expect(regexFault(pattern)).toBeTypeOf('string'));

test('a pattern of any length is checked', () => {
  const hosts = `^(${'web\\d+\\.example\\.com|'.repeat(1000)}db`;
  expect([regexFault(`${hosts})$`), regexFault(hosts)]).toEqual([undefined, "a '(' is never closed"]);
});
