import { defineRule } from '@pplint/linter/api';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { reportFault, via } from './support.ts';

const COLLECTOR = "a collector may change any resource: Type <| title == '…' |> { … }";

export default defineRule({
  name: 'invalid_override',
  presets: ['recommended'],
  summary: 'An override names a resource that is absent, or that this class may not change.',
  why: 'The catalog does not compile. The declaring class may add attributes, and only a subclass or a collector may change them.',
  mayBeWrong: RESTS_ON_ASSUMPTION,
  bad: `service { 'app': ensure => running }\nService['app'] { ensure => stopped }`,
  good: `service { 'app': ensure => running }\nService['app'] { enable => true }`,
  severity: 'error',
  checkCatalog(context) {
    for (const fault of context.catalog.faults('override')) {
      const { reference, problem, attribute, declared } = fault;
      const message = {
        absent: `${reference} is overridden but not declared`,
        notSubclass: `${reference} is overridden outside its class and its subclasses`,
        alreadySet: `'${attribute}' of ${reference} is set twice`,
      }[problem];
      reportFault(context, fault, {
        message,
        related: declared && [
          { at: declared.at, message: via(problem === 'alreadySet' ? 'first here' : 'declared here', declared) },
        ],
        help: problem === 'absent' ? 'declare it, or use a collector, which may match nothing' : COLLECTOR,
      });
    }
  },
});
