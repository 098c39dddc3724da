/** A small control repo with one of everything, and no finding above a warning. */
export const SITE: Readonly<Record<string, string>> = {
  'environment.conf': 'modulepath = site:modules\n',
  Puppetfile: "mod 'acme-vendored', '1.0.0'\nmod 'acme-absent', '1.0.0'\n",
  'hiera.yaml': `version: 5
hierarchy:
  - name: Nodes
    path: 'nodes/%{trusted.certname}.yaml'
  - name: Common
    path: common.yaml
`,
  'data/common.yaml': `web::server::port: 8080
motd_text: hello
proxy_port: "%{lookup('web::server::port')}"
classes:
  - web::server
`,
  'data/nodes/a.yaml': "'web::server::port': 81\n",
  'manifests/site.pp': `$zone = 'dmz'
node 'a' {
  include role::web
}
`,
  'site/role/manifests/web.pp': `# @summary A web host
class role::web {
  include profile::web
}
`,
  'site/profile/manifests/web.pp': `# @summary The site
class profile::web {
  class { 'web::server':
    mode => 'fast',
  }
  web::vhost { 'shop':
    docroot => '/srv/shop',
    require => Class['web::server'],
  }
  notice(web::double($web::server::port), lookup('motd_text'))
}
`,
  'site/web/manifests/server.pp': `# @summary Runs the web server
#
# @param port Where it listens
# @param mode How careful it is
class web::server (
  Web::Port            $port = 80,
  Enum['fast', 'safe'] $mode = 'safe',
) {
  $daemon = 'httpd'
  file { '/etc/web.conf':
    content => epp('web/web.conf.epp', { 'listen' => $port }),
    notify  => Service['httpd'],
  }
  file { '/etc/web.banner':
    content => template('web/banner.erb'),
  }
  service { $daemon:
    ensure => running,
  }
}
`,
  'site/web/manifests/vhost.pp': `# @summary One site
#
# @param aliases Its other names
# @param docroot Where the pages are
define web::vhost (
  String        $docroot,
  Array[String] $aliases = [],
) {
  file { "\${docroot}/index.html":
    source => 'puppet:///modules/web/index.html',
  }
}
`,
  'site/web/functions/double.pp': `# Doubles a number.
# @param number What to double
function web::double(Integer $number, Integer $times = 1) >> Integer {
  $number * 2 * $times
}
`,
  'site/web/types/port.pp': '# A TCP port\ntype Web::Port = Integer[1, 65535]\n',
  'site/web/templates/web.conf.epp': '<%- | Integer $listen | -%>\nListen <%= $listen %> <%= $web::server::mode %>\n',
  'site/web/templates/banner.erb': 'On port <%= @port %>\n',
  'site/web/files/index.html': 'hello\n',
  'site/web/plans/deploy.pp': '# @summary Deploys\nplan web::deploy (String $version) {\n  notice($version)\n}\n',
  'site/web/lib/puppet/type/web_user.rb': `Puppet::Type.newtype(:web_user) do
  @doc = 'An account on the site.'
  ensurable
  newparam(:name, namevar: true)
  newproperty(:level) do
    desc 'What it may do.'
    newvalues(:admin, :guest)
  end
end
`,
  'site/web/lib/puppet/functions/web/slug.rb': `# Makes a slug.
Puppet::Functions.create_function(:'web::slug') do
  dispatch :slug do
    param 'String', :text
  end
end
`,
  'site/web/lib/facter/web_version.rb': "Facter.add(:web_version) do\n  setcode { '1' }\nend\n",
  'modules/vendored/manifests/init.pp': 'class vendored ($size = "big") {\n}\n',
};
