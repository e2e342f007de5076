import { cleanUp } from './cleanup.js';

// Stores, servers and the browser start when a test first asks for them, so unit tests wait for none.
export const mochaGlobalTeardown = cleanUp;
