import { defineRule } from '@pplint/linter/api';
import { SET_FROM_OUTSIDE } from '../shared/caveats.ts';
import { differOnlyInDigits, isSetBySite } from '../shared/site-variables.ts';
import { didYouMeanHelp, reportFault } from './support.ts';

export default defineRule({
  name: 'erb_unset_variable',
  presets: ['recommended'],
  category: 'fault',
  summary:
    'A template reads an `@variable` that its caller does not set, and either needs its value or is a slip away from one that is set.',
  why: 'It is nil in Ruby, so it prints nothing, and most methods on it fail. It could be a fact or come from an ENC, so this is a warning.',
  mayBeWrong: SET_FROM_OUTSIDE,
  bad: `$docroot = '/srv'\nfile { '/etc/web.conf': content => inline_template('root <%= @docrot %>') }`,
  good: `$docroot = '/srv'\nfile { '/etc/web.conf': content => inline_template('root <%= @docroot %>') }`,
  checkCatalog(context) {
    for (const fault of context.catalog.faults('unsetInTemplate')) {
      const { name, method } = fault;
      const meant = fault.meant !== undefined && differOnlyInDigits(name, fault.meant) ? undefined : fault.meant;
      if ((method ?? meant) === undefined || isSetBySite(context, name)) continue;
      const outcome = method === undefined ? `looks like '@${meant}'` : `Ruby has no method \`${method}\` for nil`;
      reportFault(context, fault, {
        message: `'@${name}' is not set, and ${outcome},`,
        // A slip is one whichever branch it lies in.
        when: method === undefined ? undefined : fault.when,
        help: didYouMeanHelp(meant && `@${meant}`) ?? `set $${name} where the template is rendered`,
      });
    }
  },
});
