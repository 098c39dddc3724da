---
version: 5
defaults:
  datadir: data
  data_hash: yaml_data
hierarchy:
  - name: Each node
    path: 'nodes/%{trusted.certname}.yaml'
  - name: All nodes
    path: common.yaml
