# Greets whoever logs in.
class motd (
  $banner = hiera('motd_banner', ''),
  $mode   = 444,
) {
  validate_string($banner)

  if $banner {
    $content = template('motd/motd.erb')
  } else {
    $content = "${::hostname} in ${::zonename}\n"
  }

  file { '/etc/motd':
    content => $content,
    mode    => $mode,
  }
}
