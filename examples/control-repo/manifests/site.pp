node /^web\d+\.example\.com$/ {
  include role::web
}

node /^db\d+\.example\.com$/ {
  include role::database
}

node default {
  include profile::base
}
