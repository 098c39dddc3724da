:backends:
  - yaml
:yaml:
  :datadir: data
:hierarchy:
  - 'nodes/%{::fqdn}'
  - 'zones/%{::zonename}' # set by the ENC
  - 'os/%{osfamily}'
  - common
