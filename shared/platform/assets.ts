import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

export interface Asset {
  bytes: Buffer;
  hash: string;
}

const folder = new URL('../../assets/', import.meta.url);

const assets = new Map<string, Asset>(
  readdirSync(folder).map((name) => {
    const bytes = readFileSync(new URL(name, folder));
    return [name, { bytes, hash: createHash('sha256').update(bytes).digest('hex').slice(0, 12) }];
  }),
);

export function findAsset(name: string): Asset | undefined {
  return assets.get(name);
}

export function requireAsset(name: string): Asset {
  const asset = assets.get(name);
  if (!asset) throw new Error(`The build has no asset named ${name}.`);
  return asset;
}

export function assetUrl(name: string): string {
  return `/assets/${name}?v=${requireAsset(name).hash}`;
}
