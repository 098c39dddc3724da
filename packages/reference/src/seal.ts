// The last line of a generated file holds a checksum of the rest, which tells whether a person has edited it since.
import { crc32 } from 'node:zlib';

const SEAL = /\n<!-- pplint checksum: [0-9a-f]{8} -->\n/;

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

export const sealed = (text: string): string =>
  `${text}\n<!-- pplint checksum: ${crc32(text).toString(16).padStart(8, '0')} -->\n`;

export const unsealed = (text: string): string => withLineFeeds(text).replace(SEAL, '');

export const isUnedited = (text: string): boolean => sealed(unsealed(text)) === withLineFeeds(text);
