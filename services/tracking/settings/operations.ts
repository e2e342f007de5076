import { badField } from '#shared/contracts/refusal.js';
import { clockTime } from '#shared/domain/calendar.js';
import { isoDay } from '#shared/domain/day.js';
import { formatDay } from '#shared/domain/format.js';
import { findZone } from '#shared/domain/zone.js';
import { putItem } from '../ledger/book.js';
import { settingsOf } from '../ledger/ledger.js';
import type { Operation } from '../tools/operation.js';

function readZone(name: string): string {
  const zone = findZone(name.replaceAll(' ', '_'));
  // Names such as EST are real zones, but fixed ones that nobody who says "EST" lives in.
  if (zone && (zone.includes('/') || zone === 'UTC')) return zone;
  throw badField('timeZone', {
    message: 'Must be an IANA zone, by region and city, such as America/New_York or Asia/Tokyo, or UTC.',
    plain: 'Choose a zone from the list.',
  });
}

export const updateSettings: Operation<'update_settings'> = (book, input) => {
  const before = settingsOf(book);
  const zone =
    input.timeZone === undefined ? {} : { timeZone: readZone(input.timeZone), timeZoneConfirmed: true };
  const weeklyDigest = input.weeklyDigest ?? before.weeklyDigest ?? false;
  putItem(book, 'settings', { ...before, ...input, ...zone, weeklyDigest: weeklyDigest || undefined });

  const { timeZone, dayStartHour, weekStart, today } = book.calendar;
  const weekday = weekStart.charAt(0).toUpperCase() + weekStart.slice(1);
  const digest =
    input.weeklyDigest === undefined ? '' : ` The weekly digest is ${weeklyDigest ? 'on' : 'off'}.`;
  book.draft.sentence = `Days start at ${clockTime(dayStartHour * 60)} in ${timeZone}, and weeks on ${weekday}.${digest}`;
  const message = `${book.draft.sentence} Today is ${formatDay(today, today)}.`;
  return { message, timeZone, dayStartHour, weekStart, weeklyDigest, today: isoDay(today) };
};
