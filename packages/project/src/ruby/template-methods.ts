// What an ERB template can use by name alone. Puppet 7 and 8 run it in a method of their TemplateWrapper.
import { perObject } from '@pplint/base/collections';
import { escapeRegex } from '@pplint/base/escaping';
import { joinPath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { FileQuery } from '../queries/file-query.ts';
import { isObjectMethod } from './object-methods.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** The wrapper's own, those of `Puppet::Util`, and what Puppet and JRuby add to every object. `tags` only raises. */
const OF_WRAPPER =
  words(`_ absolute_path? alert all_tags benchmark class_def classes clear_environment com create_erb crit
  daemonize debug default_env deterministic_rand deterministic_rand_int emerg err exit_on_fail file get_env get_environment
  has_variable? info java java_import javax load_dir merge_environment meta_def meta_eval meta_undef n_ notice org path_to_uri
  replace_file result rfc2396_escape safe_posix_fork scope script_line set_env skip_external_facts symbolizehash thinmark to_java
  to_pson uri_encode uri_query_encode uri_to_path uri_unescape warning which withenv`);

/** The variables of that method. */
const LOCALS = words('escaped_template_source result string template template_source');

/** The methods that fail without an argument, and have a name that a variable could have. */
const NEED_ARGUMENTS =
  words(`alert autoload crit debug emerg err exec format gem info load method notice open require select
  send spawn system test timeout trap warning which`);

/** Whether every template can use the name. `isLone` is for one without arguments or a block, as a variable is written. */
export function isTemplateName(name: string, isLone: boolean): boolean {
  if (isLone && LOCALS.has(name)) return true;
  return (OF_WRAPPER.has(name) || isObjectMethod(name)) && !(isLone && NEED_ARGUMENTS.has(name));
}

const DEFINES = new FileQuery({
  name: 'defines for templates',
  about(name) {
    const method = `def\\s+(?:${escapeRegex(name)}|method_missing)(?!\\w)`;
    const inTemplate = new RegExp(`\\b${method}`);
    const inLibrary = new RegExp(`^${method}|\\bTemplateWrapper\\b[^]*\\b${method}`, 'm');
    return (text, path) => (path.endsWith('.rb') ? inLibrary : inTemplate).test(text);
  },
});

const rubyFilesOf = perObject((project: Project) =>
  project.inputs.lazy(() =>
    project
      .modules()
      .flatMap(({ directory }) =>
        ['templates', 'lib'].flatMap((folder) => project.filesBelow(joinPath(directory, folder))),
      )
      .filter((path) => /\.e?rb$/.test(path)),
  ),
);

/** A method that one template defines, or that a module's Ruby does at its top, stays for every later template. */
export const mayBeDefinedForTemplates = (project: Project, name: string): boolean =>
  DEFINES.find(project, name, rubyFilesOf(project)(), 1).length > 0;
