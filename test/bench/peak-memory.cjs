// Preloaded into a measured process: tells the benchmark its peak memory in kilobytes.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
}
