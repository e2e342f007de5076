import { hash } from 'node:crypto';

/** The same choices for the same seed. */
export function seeded(seed) {
  let drawn = 0;
  const fraction = () => hash('sha1', `${seed}:${drawn++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    pick: (list) => list[between(0, list.length - 1)],
    chance: (share) => fraction() < share,
  };
}
