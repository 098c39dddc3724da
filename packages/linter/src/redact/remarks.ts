// What a run says beside its findings may quote a secret too: a blind spot, or what a rule threw.
import type { Redactor } from '@pplint/analysis';
import type { BlindSpot } from '@pplint/project';
import type { Failure } from '../finding.ts';

type Hide = Redactor['hide'];

export const redactedFailure = (failure: Failure, hide: Hide): Failure => ({
  ...failure,
  message: hide(failure.message),
});

export const redactedBlindSpot = <Spot extends BlindSpot>(spot: Spot, hide: Hide): Spot => ({
  ...spot,
  subject: hide(spot.subject),
  message: hide(spot.message),
  help: hide(spot.help),
});
