import type { Project } from '../model.ts';
import type { Site } from '../site.ts';

const unknown = { status: 'unknown', reason: 'Ruby is not read yet' } as const;

export class Plugins {
  constructor(_site: Site) {}
  findResourceType: Project['findResourceType'] = () => unknown;
  findFunction: Project['findRubyFunction'] = () => unknown;
  findDataType: Project['findRubyDataType'] = () => unknown;
  findFact: Project['findFact'] = () => undefined;
  of: Project['pluginsOf'] = () => ({ resourceTypes: [], functions: [], dataTypes: [], facts: [] });
}
