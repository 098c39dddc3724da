import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Host, Input } from '@pplint/project';

/** An input as it was when the cache was written. */
export interface InputRecord extends Input {
  readonly digest: string;
  /** For a file's text: its size, times and inode, which spare reading it. Empty where they cannot be trusted. */
  readonly stamp: string;
}

/** A file changed this shortly before it was read could change again and keep its times. */
const TIMESTAMP_SLACK_MS = 2000;

/** Tells whether recorded inputs still hold, and records new ones. */
export class InputTable {
  readonly #host: Host;
  readonly #isOnDisk: (path: string) => boolean;
  readonly #settledBefore: number;

  /** `host` remembers its answers, and has given none before `since`. */
  constructor(host: Host, isOnDisk: (path: string) => boolean, since: number) {
    this.#host = host;
    this.#isOnDisk = isOnDisk;
    this.#settledBefore = since - TIMESTAMP_SLACK_MS;
  }

  record({ question, path }: Input): InputRecord {
    return { question, path, digest: this.#digest({ question, path }), stamp: this.#stamp({ question, path }) };
  }

  /** The record itself, the record with a new stamp if the file was only touched, or nothing if it changed. */
  confirm(record: InputRecord): InputRecord | undefined {
    const stamp = this.#stamp(record);
    if (stamp !== '' && stamp === record.stamp) return record;
    if (this.#digest(record) !== record.digest) return undefined;
    return stamp === record.stamp ? record : { ...record, stamp };
  }

  #digest({ question, path }: Input): string {
    const answer = this.#host[question](path);
    if (question === 'kind' || question === 'realPath') return String(answer);
    return createHash('sha1')
      .update(typeof answer === 'string' ? answer : `\0${JSON.stringify(answer)}`)
      .digest('base64');
  }

  #stamp({ question, path }: Input): string {
    if (question !== 'read' || !this.#isOnDisk(path)) return '';
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) > this.#settledBefore) return '';
      return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`;
    } catch {
      return '';
    }
  }
}
