---
nginx::workers: four
