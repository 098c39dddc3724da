# Serves the sites in Hiera.
class web (
  $aliases = 'www',
) {
  $sites = hiera_hash('web_sites', {})
  $log-dir = '/var/log/web'

  if is_array($aliases) {
    $names = $aliases
  } else {
    $names = [$aliases]
  }

  if has_key($sites, 'intranet') {
    file { '/etc/intranet.conf':
      content => template('web/site.conf.erb'),
    }
  }

  file { $log-dir:
    ensure => directory,
    mode   => 750,
  }

  notice("logs go to ${log-dir}, builds to c:\Build")
}
