import { defineRule } from '@pplint/linter/api';
import { reportRefusals } from './support.ts';

export default defineRule({
  name: 'invalid_declaration',
  presets: ['recommended'],
  summary: 'A title is no String, an attribute is set twice, or an arrow points at what is no resource.',
  why: 'The catalog does not compile.',
  mayBeWrong: 'A warning rests on an assumption that it names, or on facts that none of your nodes may have.',
  bad: `$port = 80\nnotify { $port: }`,
  good: `$port = 80\nnotify { "port \${port}": }`,
  severity: 'error',
  checkCatalog: (context) => reportRefusals(context, 'declaration'),
});
