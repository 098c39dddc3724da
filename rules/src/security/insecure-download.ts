import { defineRule, type Expression, type Resource, type ResourceBody, type RuleContext } from '@pplint/linter/api';
import { attributeOf, resourceTypeOf } from '../shared/resources.ts';
import { onCommand } from './commands.ts';
import { textOf } from './settings.ts';

const DOWNLOADING_TYPE = /^(file|package|remote_file|download_file|pget|(archive|staging|wget|curl)(::\w+)?)$/;
/** On `file`, `checksum` only names an algorithm. */
const CHECKSUM = /^(checksum_(value|url)|digest_(string|url)|source_hash|(md5|sha\d+)(sum)?|\*)$/;
const PLAIN_URL = /(?:http|ftp):\/\/(?!localhost|127\.|\[::1\]|169\.254\.)[^\0]/i;
const FETCHES =
  /\b(wget\b(?!.*(--spider|\/dev\/null))|curl\b.*(\s-\w*[oO]\s*(?!\s|\/dev\/null)|--(output|remote-name)|\|\s*(sudo\s+)?(\w*sh|tar|apt-key|python)|\s>\s*\/(?!dev))|Invoke-WebRequest|Download(File|String))/;

/** The text, with what local variables are known to hold. */
function knownText({ analysis, file }: RuleContext, node: Expression): string {
  const known = (expression: Expression): string => {
    const type = analysis.typeOf(file, expression);
    return type.kind === 'string' ? (type.value ?? `${type.prefix ?? ''}\0`) : '\0';
  };
  if (node.type !== 'InterpolatedString') return textOf(node) ?? known(node);
  return node.parts.map((part) => (part.type === 'Text' ? part.value : known(part.expression))).join('');
}

function hasChecksum(type: string, { attributes }: ResourceBody): boolean {
  return attributes.some(({ name }) => CHECKSUM.test(name.value) || (name.value === 'checksum' && type !== 'file'));
}

export default defineRule({
  name: 'insecure_download',
  presets: ['security'],
  category: 'fault',
  summary: 'Something is downloaded over plain HTTP or FTP without a checksum.',
  why: 'Anyone on the way can replace it.',
  mayBeWrong: 'The network may be trusted, or a later step may verify the file.',
  bad: `archive { '/opt/app.tgz': source => 'http://example.com/app.tgz' }`,
  good: `archive { '/opt/app.tgz': source => 'https://example.com/app.tgz' }`,
  create(context) {
    const report = (at: Expression): void =>
      context.report({
        at,
        message: 'this download has neither TLS nor a checksum',
        help: 'use https, or give a checksum',
      });
    const commands = onCommand((command) => {
      const text = knownText(context, command);
      if (PLAIN_URL.test(text) && FETCHES.test(text) && !/(sha\d*|md5)sum|gpg\b.*--verify|Get-FileHash/.test(text))
        report(command);
    });
    const checkSources = (node: Resource): void => {
      const type = resourceTypeOf(node) ?? '';
      if (!DOWNLOADING_TYPE.test(type)) return;
      for (const body of node.bodies) {
        const source = (attributeOf(body, 'source') ?? attributeOf(body, 'url'))?.value;
        if (source && knownText(context, source).search(PLAIN_URL) === 0 && !hasChecksum(type, body)) report(source);
      }
    };
    return {
      Resource(node, ancestors) {
        commands.Resource!(node, ancestors);
        checkSources(node);
      },
    };
  },
});
