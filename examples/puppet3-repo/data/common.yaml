classes:
  - motd
ntp_servers:
  - 'time.%{::domain}'
web_sites:
  intranet:
    port: 8080
