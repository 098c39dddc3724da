# @summary One site, named by the title.
#
# @param docroot The folder to serve.
# @param port The port to listen on.
define nginx::vhost (
  Stdlib::Absolutepath $docroot,
  Integer[1, 65535]    $port = 80,
) {
  file { "/etc/nginx/conf.d/${title}.conf":
    ensure  => file,
    content => "server { listen ${port}; server_name ${title}; root ${docroot}; }\n",
    require => Class['nginx::install'],
    notify  => Service['nginx'],
  }
}
