// Preloaded into a server or a worker, so that a test need not wait for a timeout in real time.
// SIGUSR2 skips 15 seconds: Date.now() jumps ahead, and every one-second interval fires 15 times.
const SKIPPED_SECONDS = 15;

const realNow = Date.now;
const realSetInterval = globalThis.setInterval;
const everySecond = [];
let skippedMs = 0;

Date.now = () => realNow() + skippedMs;

globalThis.setInterval = (callback, ms, ...args) => {
  if (ms === 1000) everySecond.push(() => callback(...args));
  return realSetInterval(callback, ms, ...args);
};

process.on('SIGUSR2', () => {
  for (let second = 0; second < SKIPPED_SECONDS; second++) {
    skippedMs += 1000;
    for (const callback of everySecond) callback();
  }
  process.stdout.write('skipped\n');
});
