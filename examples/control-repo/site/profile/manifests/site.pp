# @summary Serves the company's site.
#
# @param domain The name that visitors type.
class profile::site (
  String[1] $domain,
) {
  include nginx

  nginx::vhost { $domain:
    docroot => '/srv/www',
    prot    => 8080,
  }
}
