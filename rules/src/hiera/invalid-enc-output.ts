import { type DataNode, type DataProblem, defineRule, entriesOf, stringOf } from '@pplint/linter/api';
import { fieldsOf, isTextKey } from './data-values.ts';

const RESERVED = ['facts', 'server_facts', 'name', 'title', 'module_name'];
const SITE = {
  'pplint.yaml': 'enc: enc\n',
  'environment.conf': '',
  'modules/ntp/manifests/init.pp': 'class ntp ($server = undef) { }\n',
};

const fault = ({ start, end }: DataNode, message: string): DataProblem => ({ start, end, message });

/** Ruby takes `false` and null for nothing. */
const isGiven = (node: DataNode | undefined): node is DataNode =>
  node !== undefined && node.kind !== 'unknown' && !(node.kind === 'scalar' && (node.value ?? false) === false);

const isEmpty = (node: DataNode): boolean => stringOf(node) === '' || (node.kind === 'list' && node.items.length === 0);

function* classFaults(classes: DataNode): Generator<DataProblem> {
  if (classes.kind === 'scalar') yield fault(classes, "'classes' must be a list or a hash");
  const entries = [...entriesOf(classes).values()];
  for (const name of classes.kind === 'list' ? classes.items : entries.map(({ key }) => key)) {
    if (!isTextKey(name)) yield fault(name, 'a list of classes holds only names: to give parameters, make it a hash');
    else if (name.kind === 'unknown' || stringOf(name)!.startsWith('::'))
      yield fault(name, 'an ENC names a class without a leading ::');
  }
  for (const { value } of entries) {
    if (isGiven(value) && value.kind !== 'map' && !isEmpty(value))
      yield fault(value, 'the parameters of a class must be a hash');
  }
}

function* parameterFaults(parameters: DataNode): Generator<DataProblem> {
  if (parameters.kind !== 'map') yield fault(parameters, "'parameters' must be a hash");
  for (const { name, key } of entriesOf(parameters).values()) {
    if (RESERVED.includes(name)) yield fault(key, `Puppet reserves $${name}, so an ENC cannot set it`);
    else if (/^\d+$/.test(name)) yield fault(key, "a parameter's name cannot be a number");
  }
}

function* faultsIn(root: DataNode | undefined): Generator<DataProblem> {
  if (!root) yield { start: 0, end: 0, message: 'this ENC output is empty', help: 'print at least `classes:`' };
  for (const { key } of entriesOf(root).values())
    if (!isTextKey(key)) yield fault(key, 'the keys of ENC output must be strings');
  const [classes, parameters, environment] = ['classes', 'parameters', 'environment'].map((name) =>
    fieldsOf(root).get(name),
  );
  if (isGiven(classes)) yield* classFaults(classes);
  if (isGiven(parameters)) yield* parameterFaults(parameters);
  if (isGiven(environment) && !/^\w+$/.test(stringOf(environment) ?? ''))
    yield fault(environment, "'environment' must be a name of letters, digits and _");
}

export default defineRule({
  name: 'invalid_enc_output',
  presets: ['recommended'],
  summary: 'Puppet refuses what the ENC prints for a node.',
  why: 'That node gets no catalog. The rule reads the files that `--enc`, or `enc` in `pplint.yaml`, names.',
  mayBeWrong: 'The saved output may be older than the ENC.',
  bad: { ...SITE, 'enc/web1.example.com.yaml': 'classes:\n  - ntp:\n      server: time.example.com\n' },
  good: { ...SITE, 'enc/web1.example.com.yaml': 'classes:\n  ntp:\n    server: time.example.com\n' },
  severity: 'error',
  checkCatalog({ catalog: { entryPoint }, project, report }) {
    const node = entryPoint.kind === 'node' && project.encNodes().find(({ name }) => name === entryPoint.name);
    if (!node) return;
    const { path } = node;
    const { root, unloadable, doubts } = project.data(path)!;
    for (const problem of [...unloadable, ...faultsIn(root), ...doubts]) {
      const { start, end, message, help } = problem;
      const unproven = doubts.includes(problem);
      report({ at: { path, start, end }, message, help, unproven, involves: project.mainManifests() });
    }
  },
});
