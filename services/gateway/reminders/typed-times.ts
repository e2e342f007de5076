import { LIMITS } from '#shared/contracts/limits.js';
import { badField, quote } from '#shared/contracts/refusal.js';
import { clockTime } from '#shared/domain/calendar.js';

const TIME = /^(\d{1,2})(?:[:.h]?([0-5]\d)|h)?(?:([ap])\.?m\.?)?$/;

function readTime(word: string): string | undefined {
  const [, hours, minutes = 0, half] = TIME.exec(word) ?? [];
  const hour = Number(hours);
  if (!(half ? hour >= 1 && hour <= 12 : hour < 24)) return undefined;
  return clockTime((half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + Number(minutes));
}

/** Reads times as people type them: `8:00, 20.30`, `8am and 7:30 PM`. Without am or pm, the clock has 24 hours. */
export function readTimes(text: string, path: string): string[] {
  const words = text
    .toLowerCase()
    .replace(/\s+(?=[ap]\.?m\b)/g, '')
    .split(/[\s,;]+/)
    .filter((word) => word !== '' && word !== 'and');
  const times = words.map((word) => {
    const time = readTime(word);
    if (!time)
      throw badField(path, `${quote(word.slice(0, 20))} is no time. Type times like 8:00, 20:30 or 7pm.`);
    return time;
  });
  const distinct = [...new Set(times)].toSorted();
  if (distinct.length > LIMITS.remindersPerTopic) {
    throw badField(path, `A topic has at most ${LIMITS.remindersPerTopic} reminders.`);
  }
  return distinct;
}
