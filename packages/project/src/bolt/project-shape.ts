// `bolt-project.yaml`, as Bolt 3 and 4 read it.
import { fieldOf } from '../yaml/nodes.ts';
import { count, flag, list, map, type Shape, STRING, text } from './shape.ts';

const LOG_LEVEL = text('The least that is logged.', { values: ['trace', 'debug', 'info', 'warn', 'error', 'fatal'] });
const logWith = (keys: Record<string, Shape>): Shape => ({ kinds: ['map', 'string'], values: ['disable'], keys });

const PROXY = text('The proxy to download through.');
const RESOLVE = flag('Its dependencies are installed too.');

const FORGE_MODULE: Shape = {
  isClosed: true,
  required: ['name'],
  keys: {
    name: text('The module, as `owner/name`.'),
    version_requirement: { doc: 'A version, or a range of versions.' },
    resolve: RESOLVE,
  },
};

const GIT_MODULE: Shape = {
  isClosed: true,
  required: ['git', 'ref'],
  keys: {
    git: text('The address of its repository.'),
    ref: { doc: 'A branch, tag or commit.' },
    name: text('The module. It is needed where `resolve` is false.'),
    resolve: RESOLVE,
  },
};

const PUPPETDB: Shape = {
  kinds: ['map'],
  takesPlugin: true,
  keys: {
    server_urls: list('The addresses of PuppetDB.'),
    cacert: text("The path of the authority's certificate."),
    cert: text("The path of the client's certificate."),
    key: text("The path of the client's key."),
    token: text('The path of a Puppet Enterprise token.'),
    connect_timeout: count('Seconds to wait for a connection.', { min: 1 }),
    read_timeout: count('Seconds to wait for an answer.', { min: 1 }),
  },
};

export const PROJECT: Shape = {
  kinds: ['map'],
  keys: {
    name: text("The first part of the names of the project's own tasks and plans."),
    modules: list('What `bolt module install` installs.', {
      items: {
        kinds: ['map', 'string'],
        refine: (node) => (fieldOf(node, 'git') ? GIT_MODULE : FORGE_MODULE),
      },
    }),
    modulepath: { doc: 'The folders that hold modules, before `.modules`.', kinds: ['list', 'string'], items: STRING },
    plans: list('The plans that Bolt lists. Each may be a pattern.', { items: { names: 'plan' } }),
    tasks: list('The tasks that Bolt lists. Each may be a pattern.', { items: { ...STRING, names: 'task' } }),
    policies: list('The classes that `bolt policy apply` may apply.'),
    analytics: flag('Bolt may send figures on its use.'),
    'apply-settings': map("Puppet's settings for applying code.", {
      keys: {
        evaltrace: flag('Each resource is logged as it is applied.'),
        log_level: text('The least that Puppet logs.', {
          values: ['debug', 'info', 'notice', 'warning', 'err', 'alert', 'emerg', 'crit'],
        }),
        show_diff: flag('Changes to files are shown.'),
        trace: flag('Errors come with a stack trace.'),
      },
    }),
    color: flag('Output is coloured.'),
    'compile-concurrency': count('How many catalogs are compiled at once.', { min: 1 }),
    concurrency: count('How many targets are worked on at once.', { min: 1 }),
    'disable-warnings': list('The ids of warnings that are not shown.', { items: STRING }),
    format: text('The form of the output.', { values: ['human', 'json', 'rainbow'] }),
    future: map('Behaviour of later versions to use now.', {
      keys: {
        file_paths: flag('It no longer has an effect.'),
        script_interpreter: flag('Scripts are run by the configured interpreters.'),
      },
    }),
    'hiera-config': text('The path of the Hiera configuration.'),
    log: map('Where Bolt logs: `console`, or the path of a file.', {
      keys: { console: logWith({ level: LOG_LEVEL }) },
      others: logWith({ level: LOG_LEVEL, append: flag('The file is added to, and not replaced.') }),
    }),
    'module-install': map('How modules are downloaded.', {
      keys: {
        proxy: PROXY,
        forge: map('Settings for the Forge.', {
          keys: {
            baseurl: text('The address of the Forge.'),
            proxy: PROXY,
            authorization_token: text('The token for the Forge.', { takesPlugin: true }),
          },
        }),
      },
    }),
    'plugin-cache': map("How long plugins' answers are kept.", {
      required: ['ttl'],
      keys: { ttl: count('Seconds.', { min: 0 }) },
    }),
    'plugin-hooks': map('The plugin for each hook.', { takesPlugin: true }),
    plugins: map('Settings of plugins, by their names.', { others: { kinds: ['map'], takesPlugin: true } }),
    puppetdb: { ...PUPPETDB, doc: 'How PuppetDB is reached.' },
    'puppetdb-instances': map('Further instances of PuppetDB, by name.', { takesPlugin: true, others: PUPPETDB }),
    rerunfile: text('Where the targets of the last run are kept.', { takesPlugin: true }),
    'save-rerun': flag('The targets of each run are kept, for `--rerun`.'),
    spinner: flag('A spinner turns while Bolt works.'),
    stream: flag('The output of commands and scripts is shown as it comes.'),
    'trusted-external-command': text("The path of a program that gives each target's trusted facts."),
  },
};
