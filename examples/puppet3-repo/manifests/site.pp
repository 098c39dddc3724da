import 'nodes/*.pp'

$admins = ['root']

File {
  owner => 'root',
  mode  => 0644,
}

hiera_include('classes')
