// Fetches the programs that tests need ahead of the run, so that no test's time limit has to cover a download.
import { MONGODB } from '#infra/stack/mongod.js';
import { findProgram } from '#infra/stack/programs.js';
import { VALKEY } from '#infra/stack/valkey.js';
import { provideChromium } from './chromium.js';

try {
  await findProgram(MONGODB);
  await findProgram(VALKEY);
  await provideChromium();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
