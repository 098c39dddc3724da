version: 5
hierarchy:
  - name: Node
    path: 'nodes/%{::fqdn}.yaml'
  - name: Zone
    path: 'zones/%{::zonename}.yaml'
  - name: Operating system
    path: 'os/%{osfamily}.yaml'
  - name: Common
    path: common.yaml
