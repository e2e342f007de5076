import { tmpdir } from 'node:os';
import path from 'node:path';
import { CLI, launch } from './processes.js';

const PRELOAD = new URL('preload.js', import.meta.url).href;

/** One `daymark start [name]` process, which a test can stop, kill and start again on the same ports. */
export class Service {
  #plan;
  #running;
  #replies = new Map();
  #lastId = 0;

  /** `plan` is `{ name, url, env, clock, nodeArgs, onOutput }`; without a name it runs all three services. */
  constructor(plan) {
    this.#plan = plan;
    this.name = plan.name ?? 'all';
    this.url = plan.url;
    this.metricsUrl = `http://127.0.0.1:${plan.env.METRICS_PORT}/metrics`;
  }

  get pid() {
    return this.#running?.pid;
  }

  get isAlive() {
    return this.#running?.isAlive ?? false;
  }

  get output() {
    return this.#running?.output ?? '';
  }

  async start(moreEnv = {}) {
    const { name, env, clock, nodeArgs, onOutput } = this.#plan;
    Object.assign(env, moreEnv);
    const args = [...nodeArgs, '--import', PRELOAD, CLI, 'start', ...(name ? [name] : [])];
    this.#running = launch(process.execPath, args, {
      env: {
        // Node 22 and later start much sooner with it.
        NODE_COMPILE_CACHE: path.join(tmpdir(), `daymark-compiled-${process.getuid()}`),
        ...env,
        TEST_CLOCK_OFFSET: clock.offset,
      },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      onOutput,
    });
    this.#running.child.on('message', (reply) => this.#replies.get(reply.id)(reply));
    await this.#running.printed(/Daymark is running/);
  }

  async stop() {
    return this.#running?.stop();
  }

  async kill() {
    return this.#running?.kill();
  }

  /** Calls one of the requests in preload.js. */
  async ask(request, argument) {
    const id = ++this.#lastId;
    const { result, error } = await new Promise((resolve, reject) => {
      this.#replies.set(id, resolve);
      this.#running.child.send({ id, request, argument }, (failure) => failure && reject(failure));
    });
    this.#replies.delete(id);
    if (error) throw new Error(`${request} failed in the server: ${error}`);
    return result;
  }
}
