import { DASHBOARDS } from './dashboards.js';
import { LOGGING } from './logging.js';
import { PLANNING } from './planning.js';
import { REFUSALS } from './refusals.js';

/** Each has an `id`, an `area`, a starting account, what the person `says` turn by turn, and what it `expects`. */
export const SCENARIOS = Object.entries({ ...LOGGING, ...PLANNING, ...DASHBOARDS, ...REFUSALS }).flatMap(
  ([area, scenarios]) =>
    Object.entries(scenarios).map(([id, scenario]) => ({
      ...scenario,
      id,
      area,
      says: [scenario.says].flat(),
    })),
);
