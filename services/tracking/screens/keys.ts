// A key is the hash of what lets an outsider in: a link's slug, or a TV's credential.
import { hashSecret } from '#shared/platform/secrets.js';
import type { Link } from '../dashboards/dashboard.js';
import type { Parts } from '../ledger/ledger.js';

export function keyOfLink({ slug }: Link): string {
  return hashSecret(slug);
}

/** Each key that holds, with the id of the dashboard that it opens. */
export function openings({ links, tvs }: Parts): { key: string; dashboardId: string }[] {
  return [...links.map((link) => ({ key: keyOfLink(link), dashboardId: link.id })), ...tvs];
}

export function keysOf(parts: Parts): string[] {
  return openings(parts).map(({ key }) => key);
}
