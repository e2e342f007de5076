/** How the person runs a command: a checkout has no `daymark` on its PATH. */
export const DAYMARK = ['start', 'daymark'].includes(process.env.npm_lifecycle_event ?? '')
  ? 'npm run -s daymark --'
  : 'daymark';
