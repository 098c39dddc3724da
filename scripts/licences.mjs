import fs from 'node:fs';
import path from 'node:path';

function noticeOf(directory) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(directory, 'package.json'), 'utf8'));
  const files = fs.readdirSync(directory).filter((file) => /^(licen[cs]e|notice|copying|third.?party)/i.test(file));
  const texts = files.map((file) => fs.readFileSync(path.join(directory, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licence of each package of which esbuild put code into a bundle. */
export function licenceNotices(metafiles) {
  const bundled = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs));
  const directories = new Set(bundled.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...directories].sort().map(noticeOf);
  return `${['pplint includes the following packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
