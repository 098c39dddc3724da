motd_banner: Reachable from outside.
