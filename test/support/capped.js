import { startServer } from './server.js';

export const HEAP_MEGABYTES = 192;

/** All three services in one process with a small heap, which ends if a request makes it hold too much. */
export function startCappedServer(env) {
  return startServer({ env, nodeArgs: [`--max-old-space-size=${HEAP_MEGABYTES}`] });
}

/** What the server has logged as a fault of its own, in a request or in the background. */
export function loggedErrors({ output }) {
  return output.split('\n').filter((line) => /"level":"(error|fatal)"/.test(line));
}
