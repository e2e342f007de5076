import { LRUCache } from 'lru-cache';

export interface AccountCache<Value> {
  get(key: string): Value | undefined;
  set(key: string, account: string, value: Value): void;
  drop(accounts: string[] | 'all'): void;
}

/** A bounded cache from which an account's entries can be dropped without a walk over everyone else's. */
export function createAccountCache<Value>(max: number): AccountCache<Value> {
  const keysOf = new Map<string, Set<string>>();
  const entries = new LRUCache<string, { account: string; value: Value }>({
    max,
    dispose({ account }, key) {
      const keys = keysOf.get(account);
      keys?.delete(key);
      if (keys?.size === 0) keysOf.delete(account);
    },
  });

  return {
    get: (key) => entries.get(key)?.value,
    set(key, account, value) {
      entries.set(key, { account, value });
      keysOf.set(account, (keysOf.get(account) ?? new Set<string>()).add(key));
    },
    drop(accounts) {
      if (accounts === 'all') return entries.clear();
      for (const account of accounts) {
        for (const key of keysOf.get(account) ?? []) entries.delete(key);
      }
    },
  };
}
