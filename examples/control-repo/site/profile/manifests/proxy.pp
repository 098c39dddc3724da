# @summary Forwards requests to the application servers.
class profile::proxy {
  if $facts['os']['family'] == 'Debian' {
    package { 'nginx': ensure => installed }
  } else {
    package { 'haproxy': ensure => installed }
  }
}
