# Both run serially: one process reads the repository once, and reports a fault that spans files once.
- id: pplint
  name: pplint
  description: Refuse a commit that breaks a node.
  entry: pplint check --staged --force-exclude
  language: node
  files: '(\.(pp|epp|erb|ya?ml|eyaml|json)|(^|/)(Puppetfile|environment\.conf|lib/.+\.rb))$'
  always_run: true
  require_serial: true
  verbose: true
- id: pplint-format
  name: pplint format
  description: Format Puppet manifests.
  entry: pplint format --force-exclude
  language: node
  files: '\.pp$'
  types: [text]
  require_serial: true
