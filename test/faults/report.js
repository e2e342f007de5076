// What became of the calls that were made during each kind of fault.

/** No call may take longer, whatever is broken. */
const SLOWEST_MS = { work: 2000, refused: 6000, other: 15_000 };

function rowOf({ name, calls: promise = 'other' }, spells, attempts) {
  const own = spells.filter((spell) => spell.name === name);
  const made = attempts.filter(({ startedAt }) =>
    own.some(({ from, to }) => startedAt >= from && startedAt < to),
  );
  const times = made.map(({ ms }) => ms).sort((a, b) => a - b);
  const succeeded = made.filter(({ code }) => code === 'ok');
  const within = ({ startedAt, ms }) => own.some(({ from, to }) => startedAt >= from && startedAt + ms < to);
  const row = {
    fault: name,
    times: own.length,
    calls: made.length,
    failed: made.length - succeeded.length,
    'median ms': Math.round(times[times.length >> 1] ?? 0),
    'slowest ms': Math.round(times.at(-1) ?? 0),
  };
  const ended = made.filter(within);
  const isKept = {
    work:
      row.failed === 0 && succeeded.some(({ isRead }) => isRead) && succeeded.some(({ isRead }) => !isRead),
    refused: ended.length > 0 && ended.every(({ code }) => code === 'unavailable'),
    other: true,
  }[promise];
  // A call that outlasts the outage also waits for the recovery.
  const slowest = promise === 'refused' ? Math.max(...ended.map(({ ms }) => ms)) : row['slowest ms'];
  const findings = [
    !isKept && {
      kind: 'availability',
      detail: `${name}: calls should ${promise === 'work' ? 'work' : 'be refused'}`,
    },
    slowest > SLOWEST_MS[promise] && {
      kind: 'slow',
      detail: `${name}: a call took ${Math.round(slowest)} ms`,
    },
  ];
  return { row, findings: findings.filter(Boolean) };
}

/** `spells` are `{ name, from, to }`. Gives a table's `rows`, and `findings` where a promise was not kept. */
export function callsDuring(faults, spells, attempts) {
  const reports = [...new Set(faults)].map((fault) => rowOf(fault, spells, attempts));
  return { rows: reports.map(({ row }) => row), findings: reports.flatMap(({ findings }) => findings) };
}
