// Writes docs/rules.md from the rules' own documentation.
import { writeFileSync } from 'node:fs';
import { createJiti } from 'jiti';

const { ruleReference } = await createJiti(import.meta.url).import('../packages/cli/src/rule-reference.ts');
writeFileSync(new URL('../docs/rules.md', import.meta.url), ruleReference());
