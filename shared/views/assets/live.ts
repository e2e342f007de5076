import { keepLive } from './scripts/live-page.js';

keepLive({ restsWhenHidden: true });
