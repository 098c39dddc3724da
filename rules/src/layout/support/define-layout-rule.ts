import {
  defineRule,
  layout,
  type Range,
  type Report,
  type Rule,
  type RuleContext,
  type Visitor,
} from '@pplint/linter/api';

interface LayoutRule extends Pick<
  Rule,
  'name' | 'presets' | 'origin' | 'summary' | 'why' | 'bad' | 'good' | 'onBrokenCode'
> {
  readonly hasFix?: false;
  create(context: RuleContext): Visitor | void;
}

/** A rule about whitespace. Like the formatter, it leaves the code after `# fmt: off` alone. */
export function defineLayoutRule({ create, hasFix, ...rule }: LayoutRule): Rule {
  return defineRule({
    ...rule,
    ...(hasFix === false
      ? {}
      : { fix: 'safe', fixSafety: 'It changes only whitespace or a trailing comma, and never inside a string.' }),
    create(context) {
      if (!context.file.text.includes('fmt:')) return create(context);
      const unformatted = layout.unformattedRanges(context.file);
      const report = (found: Report): void => {
        if (!layout.covers(unformatted, found.at.start)) context.report(found);
      };
      return create({ ...context, report });
    },
  });
}

export function replace(title: string, { start, end }: Range, text: string): NonNullable<Report['fix']> {
  return { title, safety: 'safe', edits: [{ start, end, text }] };
}
