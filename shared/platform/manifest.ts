import { createRequire } from 'node:module';

export const MANIFEST: { description: string; version: string } = createRequire(import.meta.url)(
  '#package.json',
);
