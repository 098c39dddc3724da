---
profile::base::admins:
  - deploy
profile::site::domain: www.example.com
