import { LOGGING } from './logging.js';
import { PLANNING } from './planning.js';

/** Each has an `id`, an `area`, a starting account, what the person `says` turn by turn, and what it `expects`. */
export const SCENARIOS = Object.entries({ ...LOGGING, ...PLANNING }).flatMap(([area, scenarios]) =>
  Object.entries(scenarios).map(([id, scenario]) => ({
    ...scenario,
    id,
    area,
    says: [scenario.says].flat(),
  })),
);
