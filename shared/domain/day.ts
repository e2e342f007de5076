/** A date with no zone, as days since 1970-01-01. Whole numbers keep day arithmetic exact and quick. */
export type Day = number;

/** Months since January 1970. */
export type Month = number;

/** Both ends are included. */
export interface DayRange {
  from: Day;
  to: Day;
}

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export const WEEK_STARTS = ['monday', 'sunday', 'saturday'] as const;
export type WeekStart = (typeof WEEK_STARTS)[number];

export const PERIODS = ['day', 'week', 'month', 'year'] as const;
export type Period = (typeof PERIODS)[number];

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
export const FIRST_DAY: Day = 0;
export const LAST_DAY: Day = Date.UTC(2199, 11, 31) / DAY_MS;

const WEEK_START_INDEX = { monday: 0, saturday: 5, sunday: 6 } as const;
const MEAN_MONTH_DAYS = 365.2425 / 12;

/** A real date from FIRST_DAY to LAST_DAY, or nothing. */
export function dayFromParts(year: number, month: number, date: number): Day | undefined {
  const moment = new Date(Date.UTC(year, month - 1, date));
  const day = moment.getTime() / DAY_MS;
  const isReal = moment.getUTCFullYear() === year && moment.getUTCMonth() === month - 1;
  return isReal && day >= FIRST_DAY && day <= LAST_DAY ? day : undefined;
}

export function parseDay(text: string): Day | undefined {
  const match = /^(\d{4})-(\d{2})-(\d{2})$/.exec(text);
  return match ? dayFromParts(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
}

export function isoDay(day: Day): string {
  const month = monthOf(day);
  const date = day - monthStart(month) + 1;
  return `${yearOf(month)}-${twoDigits(modulo(month, 12) + 1)}-${twoDigits(date)}`;
}

export function twoDigits(value: number): string {
  return value < 10 ? `0${value}` : String(value);
}

function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

/** 0 for Monday to 6 for Sunday. */
export function weekdayIndex(day: Day): number {
  return modulo(day + 3, 7);
}

export function weekdayOf(day: Day): Weekday {
  return WEEKDAYS[weekdayIndex(day)] ?? 'mon';
}

const monthStarts = new Map<Month, Day>();

export function monthStart(month: Month): Day {
  let start = monthStarts.get(month);
  if (start === undefined) {
    start = Date.UTC(1970, month, 1) / DAY_MS;
    monthStarts.set(month, start);
  }
  return start;
}

export function monthOf(day: Day): Month {
  const guess = Math.floor(day / MEAN_MONTH_DAYS);
  if (day < monthStart(guess)) return guess - 1;
  return day < monthStart(guess + 1) ? guess : guess + 1;
}

export function yearOf(month: Month): number {
  return 1970 + Math.floor(month / 12);
}

export function januaryOf(year: number): Month {
  return (year - 1970) * 12;
}

export function periodAround(day: Day, period: Period, weekStart: WeekStart): DayRange {
  if (period === 'day') return { from: day, to: day };
  if (period === 'week') {
    const from = day - modulo(weekdayIndex(day) - WEEK_START_INDEX[weekStart], 7);
    return { from, to: from + 6 };
  }
  const first = period === 'month' ? monthOf(day) : januaryOf(yearOf(monthOf(day)));
  return { from: monthStart(first), to: monthStart(first + (period === 'month' ? 1 : 12)) - 1 };
}

/** The whole periods that a range touches, oldest first. */
export function periodsOver(range: DayRange, period: Period, weekStart: WeekStart): DayRange[] {
  const periods: DayRange[] = [];
  for (let day = range.from; day <= range.to;) {
    const next = periodAround(day, period, weekStart);
    periods.push(next);
    day = next.to + 1;
  }
  return periods;
}

export function lengthOf(range: DayRange): number {
  return Math.max(0, range.to - range.from + 1);
}

/** The same date, or 28 February for the 29th. */
function yearBefore(day: Day): Day {
  const month = monthOf(day);
  return Math.min(monthStart(month - 12) + day - monthStart(month), monthStart(month - 11) - 1);
}

/**
 * What a range is compared with: the same days of the week, month or year before when it begins with one
 * and stays within it, or else as many days just before it.
 */
export function rangeBefore(range: DayRange, weekStart: WeekStart, preferred: Period = 'week'): DayRange {
  const length = lengthOf(range);
  for (const period of [preferred, 'week', 'month', 'year'] as const) {
    const own = periodAround(range.from, period, weekStart);
    if (own.from !== range.from || own.to < range.to) continue;
    const before = periodAround(range.from - 1, period, weekStart);
    if (own.to === range.to) return before;
    const sameDay = period === 'year' ? yearBefore(range.to) : before.from + length - 1;
    return { from: before.from, to: Math.min(before.to, sameDay) };
  }
  return { from: range.from - length, to: range.from - 1 };
}
