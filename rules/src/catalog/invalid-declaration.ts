import { defineRule } from '@pplint/linter/api';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { reportRefusals } from './support.ts';

export default defineRule({
  name: 'invalid_declaration',
  presets: ['recommended'],
  summary: 'A title is no String, an attribute is set twice, or an arrow points at what is no resource.',
  why: 'The catalog does not compile.',
  mayBeWrong: RESTS_ON_ASSUMPTION,
  bad: `$port = 80\nnotify { $port: }`,
  good: `$port = 80\nnotify { "port \${port}": }`,
  severity: 'error',
  checkCatalog: (context) => reportRefusals(context, 'declaration'),
});
