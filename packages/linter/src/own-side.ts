import type { Place, Report } from './rule.ts';

type Related = NonNullable<Report['related']>[number];

/** A fault in third-party code is shown where the user can mend it, if the user's code or data has a part in it. */
export function fromOwnSide(report: Report, isOwn: (place: Place) => boolean): Report {
  if (isOwn(report.at)) return report;
  const { related = [], causes = [], when, unproven } = report;
  // A fault that takes certain facts, and no value of the user's, is most likely on a system that they do not have.
  const isCertain = !unproven && when === undefined;
  const ownCauses = causes.flatMap((side): Related | [] => {
    const cause = side.find(({ at, givesValue }) => isOwn(at) && (givesValue || isCertain));
    return cause ? { at: cause.at, message: cause.givesValue ? 'this value leads to it' : 'this leads to it' } : [];
  });
  const own = related.find(({ at }) => isOwn(at)) ?? ownCauses[0];
  if (!own) return report;
  const isElsewhere = ({ at }: Related): boolean => at.path !== own.at.path || at.start !== own.at.start;
  const others = [...ownCauses, { at: report.at, message: report.label ?? 'here' }, ...related].filter(isElsewhere);
  return { ...report, at: own.at, label: own.message, related: others, fix: undefined };
}
