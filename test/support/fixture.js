import { cleanUp } from './cleanup.js';
import { temporaryFolder } from './processes.js';

/** The workers' folders go inside this one, so that the teardown removes them too. */
export function mochaGlobalSetup() {
  process.env.TEST_FOLDER = temporaryFolder();
}

// Stores, servers and the browser start when a test first asks for them, so unit tests wait for none.
export const mochaGlobalTeardown = cleanUp;
