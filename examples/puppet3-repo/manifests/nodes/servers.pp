node 'base' {
  include ntp
}

node 'web01.example.com' inherits 'base' {
  $admins += ['deploy']
  include web
}

node 'db01.example.com' inherits 'base' {
  notice("database in ${::zonename}")
}
