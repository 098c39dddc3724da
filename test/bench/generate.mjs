// Puppet code of any size, with a style finding here and there.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function write(root, name, text) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

/** Ten lines. */
const stanza = (owner, index) => `  # Site ${index}
  $path_${index} = "/srv/${owner}/\${port}/${index}"
  if $facts['os']['family'] == "Debian" {
    file { $path_${index}:
      ensure  => file,
      mode   => '0644',
      require => Package['${owner}'],
    }
  }

`;

function classText(name, stanzas) {
  const body = Array.from({ length: stanzas }, (_, index) => stanza(name, index)).join('');
  return `# @summary Generated.\nclass ${name} (\n  Integer $port = 80,\n) {\n${body}  package { '${name}': }\n}\n`;
}

export function writeLongFile(root, lines) {
  write(root, 'environment.conf', 'modulepath = modules\n');
  write(root, 'manifests/site.pp', 'node default {\n  include long\n}\n');
  write(root, 'modules/long/manifests/init.pp', classText('long', lines / 10));
}

/** Each module has a node, which also gets the first five modules. */
export function writeModules(root, count) {
  const names = Array.from({ length: count }, (_, index) => `app${index}`);
  const nodes = names.map((name) => `node '${name}' {\n  include ${[...names.slice(0, 5), name].join(', ')}\n}\n`);
  write(root, 'environment.conf', 'modulepath = modules\n');
  write(root, 'manifests/site.pp', nodes.join(''));
  for (const name of names) write(root, `modules/${name}/manifests/init.pp`, classText(name, 10));
}
