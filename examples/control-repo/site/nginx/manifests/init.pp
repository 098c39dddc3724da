# @summary Installs and runs nginx.
#
# @param package The package to install.
# @param workers How many worker processes to start.
class nginx (
  String[1]  $package = 'nginx',
  Integer[1] $workers = 2,
) {
  contain nginx::install

  file { '/etc/nginx/nginx.conf':
    ensure  => file,
    content => epp('nginx/nginx.conf.epp', { 'workers' => $workers }),
    require => Class['nginx::install'],
    notify  => Service['nginx'],
  }

  service { 'nginx':
    ensure => running,
    enable => true,
  }
}
