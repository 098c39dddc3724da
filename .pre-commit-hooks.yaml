# Both run serially: one process reads the repository once, and reports a fault that spans files once.
- id: pplint
  name: pplint
  description: Check Puppet code and Hiera data against the whole repository.
  entry: pplint check --force-exclude
  language: node
  files: '(\.(pp|epp|erb|ya?ml|eyaml)|(^|/)(Puppetfile|metadata\.json))$'
  types: [text]
  require_serial: true
- id: pplint-format
  name: pplint format
  description: Format Puppet manifests.
  entry: pplint format --force-exclude
  language: node
  files: '\.pp$'
  types: [text]
  require_serial: true
