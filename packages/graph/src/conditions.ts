type Condition = string | undefined;

const [OR, AND] = [', or ', ' and '];

const waysOf = (condition: string): string[][] => condition.split(OR).map((way) => way.split(AND));

/** Undefined if one of them is no condition at all. */
export function anyOf(conditions: readonly Condition[]): Condition {
  if (conditions.length === 0 || conditions.includes(undefined)) return undefined;
  return [...new Set(conditions.flatMap((condition) => condition!.split(OR)))].join(OR);
}

/** What a condition adds to one that is known to hold. */
export function beyond(condition: Condition, given: Condition): Condition {
  if (condition === undefined || given === undefined) return condition;
  const [ways, known] = [waysOf(condition), waysOf(given)];
  const isImplied = known.every((terms) => ways.some((way) => way.every((term) => terms.includes(term))));
  if (isImplied) return undefined;
  const isNews = (term: string): boolean => !known.every((terms) => terms.includes(term));
  return anyOf(ways.map((way) => way.filter(isNews).join(AND)));
}
