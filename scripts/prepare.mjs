// npm runs this after `npm install` in a checkout, before `npm pack`, and when it installs pplint from a git URL.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = path.resolve(fileURLToPath(new URL('..', import.meta.url)));
const { npm_execpath: npm, npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;

/** `npm install -g git+…` and pre-commit get here without the devDependencies. */
function installBuildTools() {
  if (fs.existsSync(path.join(root, 'node_modules/esbuild'))) return;
  const flags = [
    '--global=false',
    '--location=project',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  // Standard output stays clean, because `npm pack` prints the name of the tarball there.
  execFileSync(process.execPath, [npm, 'ci', '--prefix', root, ...flags], { cwd: root, stdio: ['ignore', 2, 2] });
}

/** `npm install -g git+…` leaves a link to its temporary clone where it is about to unpack the package. */
function removeLinkToClone() {
  if (isGlobal !== 'true' || !path.basename(root).startsWith('git-clone') || process.env._PACOTE_NO_PREPARE_) return;
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/pplint');
  const isLink = fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || fs.realpathSync(installed) !== fs.realpathSync(root)) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

installBuildTools();
await import('./build.mjs');
removeLinkToClone();
