// Scenarios take place on Wednesday 10 March 2027.
export const march = (date) => `2027-03-${String(date).padStart(2, '0')}`;
export const marchDays = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => march(from + index));
export const TODAY = march(10);
export const YESTERDAY = march(9);

/** Expects these topics to have these values today. */
export const today = (values) => on(TODAY, values);

export function on(day, values) {
  return {
    topics: Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, { days: { [day]: value } }]),
    ),
  };
}
