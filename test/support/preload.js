// Loaded into each service under test with --import, so that the product needs no test hooks.

const RealDate = Date;
let offset = Number(process.env.TEST_CLOCK_OFFSET ?? 0);

function ShiftedDate(...args) {
  if (!new.target) return new ShiftedDate().toString();
  return Reflect.construct(RealDate, args.length > 0 ? args : [ShiftedDate.now()], new.target);
}
Object.setPrototypeOf(ShiftedDate, RealDate);
// Mongoose tells a schema's type by this name.
Object.defineProperty(ShiftedDate, 'name', { value: 'Date' });
ShiftedDate.now = () => RealDate.now() + offset;
ShiftedDate.prototype = RealDate.prototype;
ShiftedDate.prototype.constructor = ShiftedDate;
globalThis.Date = ShiftedDate;

/** What the `token` and `login` commands do, without the cost of starting a process each time. */
async function openOperator() {
  const { parseConfig } = await import('#shared/platform/config.js');
  const { createPlatform } = await import('#shared/platform/open.js');
  const { createTracking } = await import('#services/tracking/index.js');
  const gateway = await import('#services/gateway/index.js');
  const platform = await createPlatform(parseConfig(process.env), 'test');
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void platform.stop());
  return { gateway, platform, tracking: createTracking(platform).api };
}

let operator;

const requests = {
  shiftClock: (milliseconds) => void (offset = milliseconds),
  async operate({ name, options }) {
    const { gateway, platform, tracking } = await (operator ??= openOperator());
    return gateway[name](platform, tracking, options);
  },
};

// A worker thread loads this file too, and has no channel.
if (process.channel) {
  process.on('message', async ({ id, request, argument }) => {
    try {
      process.send({ id, result: await requests[request](argument) });
    } catch (error) {
      process.send({ id, error: error.stack });
    }
  });
  process.on('disconnect', () => process.exit(1));
  process.channel.unref();
}
