# @summary What every node gets.
#
# @param admins The accounts that may log in.
class profile::base (
  Array[String[1]] $admins,
) {
  unless $facts['os']['family'] == 'Debian' {
    fail('This site has only Debian and Ubuntu')
  }

  user { $admins:
    ensure     => present,
    managehome => true,
  }

  file { '/etc/motd':
    ensure  => file,
    mode    => "0644",
    content => epp('profile/motd.epp', { 'host' => $facts['networking']['fqdn'] }),
  }
}
