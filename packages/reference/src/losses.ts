/** A rewording loses a few words; more than this is a description that is gone. */
const LOST_WORDS = 8;
/** What generators write around the authors' text. */
const BOILERPLATE =
  /^(?:The (?:following|basic property) .*|The \S+ (?:class|function|data type)\.|\* \[`.*\)|<!--.*-->|(?:Data type|Default value|Returns|Type):.*)$/;

interface Section {
  readonly parameters: Set<string>;
  readonly words: Set<string>;
}

/** By the name in each entry's heading. What stands before the first is under the empty name. */
function sectionsOf(markdown: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  const open = (name: string): Section => {
    if (!sections.has(name)) sections.set(name, { parameters: new Set(), words: new Set() });
    return sections.get(name)!;
  };
  let section = open('');
  // The table of contents, and what Puppet Strings says of every `provider`.
  let isGenerated = false;
  for (const line of markdown.split(/\r?\n/)) {
    const [, level, name] = /^(###|#####) (?:<a name="[^"]*"><\/a>)?`([^`]+)`\s*$/.exec(line) ?? [];
    if (level || line.startsWith('## ')) isGenerated = name === 'provider' || line.startsWith('## Table of Contents');
    if (level === '###') section = open(name!);
    else if (level) section.parameters.add(name!.replace(/^[*&$]+|,$/g, ''));
    else if (!isGenerated && !BOILERPLATE.test(line)) {
      for (const word of line.toLowerCase().match(/\p{L}{3,}/gu) ?? []) section.words.add(word);
    }
  }
  return sections;
}

/** What the old `REFERENCE.md` tells that the new one does not, as phrases. */
export function lossesBetween(before: string, after: string): string[] {
  const kept = sectionsOf(after);
  const everyWord = new Set(after.toLowerCase().match(/\p{L}{3,}/gu));
  return [...sectionsOf(before)].flatMap(([name, { parameters, words }]) => {
    const section = kept.get(name);
    if (!section) return [name];
    const lost = [...parameters].filter((parameter) => !section.parameters.has(parameter));
    if (lost.length > 0) return [`${lost.join(', ')} of ${name}`];
    const hasContents = name === '' && before.includes('## Table of Contents');
    const missing = [...words].filter((word) => !(name === '' ? everyWord : section.words).has(word));
    if (missing.length <= (name === '' && !hasContents ? 0 : LOST_WORDS)) return [];
    return [name === '' ? 'text outside the entries' : `text of ${name}`];
  });
}
