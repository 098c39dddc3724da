ntp_servers:
  - 0.debian.pool.ntp.org
