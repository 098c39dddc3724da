# Keeps the clock right.
class ntp (
  $servers = hiera_array('ntp_servers'),
  $ensure  = 'running',
) {
  validate_array($servers)
  validate_re($ensure, '^(running|stopped)$', 'ensure must be running or stopped')

  case $osfamily {
    Debian: { $config = '/etc/ntp.conf' }
    default: { fail("no ntp for ${osfamily}") }
  }

  if $::operatingsystemmajrelease >= 10 {
    $Package = 'ntpsec'
  } else {
    $Package = 'ntp'
  }

  ensure_packages([$Package])

  file { $config:
    content => epp('ntp/ntp.conf.epp', { 'servers' => $servers }),
    require => Package [$Package],
  }

  if $::is_virtual == 'false' {
    notice("${Package} also sets the hardware clock")
  }
}
