# @api private
class nginx::install {
  package { $nginx::package: }
}
