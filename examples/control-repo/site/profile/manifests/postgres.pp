# @summary Runs PostgreSQL.
class profile::postgres {
  include postgresql::server
}
