# @summary A public web server.
class role::web {
  include profile::base
  include profile::site
  include profile::proxy
}
