// A Forge on loopback, for the tests and the benchmark.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

const BLOCK = 512;

/** A gzipped tar, with whatever paths it is given. A content that is no text holds a header's fields, such as a link's. */
export function archiveOf(entries) {
  const blocks = Object.entries(entries).flatMap(([path, content]) => {
    const body = Buffer.from(typeof content === 'string' ? content : '');
    const header = new Header({
      path,
      type: 'File',
      mode: 0o644,
      size: body.length,
      ...(body.length === 0 && content),
    });
    header.encode();
    return [header.block, body, Buffer.alloc((BLOCK - (body.length % BLOCK)) % BLOCK)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]));
}

/** `needs` maps names to ranges. */
export function release(name, version, files = {}, needs = {}) {
  const dependencies = Object.entries(needs).map(([name, version_requirement]) => ({ name, version_requirement }));
  const metadata = { name, version, author: 'acme', license: 'MIT', summary: name, source: '', dependencies };
  const all = Object.entries({ 'metadata.json': JSON.stringify(metadata), ...files });
  return {
    metadata,
    archive: archiveOf(Object.fromEntries(all.map(([path, text]) => [`${name}-${version}/${path}`, text]))),
  };
}

/** Gives its address, the requests that it has had, and `close`. */
export async function serve(handler) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handler(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server, close, [Symbol.dispose]: close };
}

/** Answers the v3 API below `base`. The oldest release comes first, and the list may grow. */
export function forgeOf(releases, { base = '', pageSize = 100 } = {}) {
  const moduleOf = ({ metadata }) => metadata.name.replace('/', '-');
  const slugOf = (each) => `${moduleOf(each)}-${each.metadata.version}`;
  const recordOf = (each) => ({
    slug: slugOf(each),
    version: each.metadata.version,
    metadata: each.metadata,
    file_uri: `/v3/files/${slugOf(each)}.tar.gz`,
    file_sha256: hash('sha256', each.archive),
    ...each.record,
  });

  function answer({ pathname, searchParams }) {
    const [, kind, slug] =
      /^\/v3\/(\w+)\/?(.*)/.exec(pathname.startsWith(base) ? pathname.slice(base.length) : '') ?? [];
    const name = decodeURIComponent(slug ?? '');
    const one = releases.find((each) => slugOf(each) === name.replace(/\.tar\.gz$/, ''));
    if (one) return kind === 'files' ? one.archive : recordOf(one);
    const all = releases.filter((each) => moduleOf(each) === (name || searchParams.get('module'))).reverse();
    if (kind === 'modules') return all[0] && { slug: name, deprecated_at: null, current_release: recordOf(all[0]) };
    if (kind !== 'releases' || name) return undefined;
    const end = Number(searchParams.get('offset')) + pageSize;
    searchParams.set('offset', end);
    const next = end < all.length ? `/v3/releases?${searchParams}` : null;
    return { pagination: { next }, results: all.slice(end - pageSize, end).map(recordOf) };
  }

  return (request, response) => {
    const body = answer(new URL(request.url, 'http://localhost'));
    const isFile = Buffer.isBuffer(body);
    response.writeHead(body ? 200 : 404, { 'content-type': isFile ? 'application/octet-stream' : 'application/json' });
    response.end(isFile ? body : JSON.stringify(body ?? { message: '404 Not Found', errors: [] }));
  };
}
