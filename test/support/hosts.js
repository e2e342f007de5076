// What each host sends when it registers, and how its authorization request differs from the usual one.
const CODE_AND_REFRESH = { grant_types: ['authorization_code', 'refresh_token'], response_types: ['code'] };
const PUBLIC = { ...CODE_AND_REFRESH, token_endpoint_auth_method: 'none' };

const chatGpt = {
  ...PUBLIC,
  client_name: 'ChatGPT',
  redirect_uris: ['https://chatgpt.com/connector_platform_oauth_redirect'],
};
const vsCode = {
  ...PUBLIC,
  client_name: 'Visual Studio Code',
  client_uri: 'https://code.visualstudio.com',
  application_type: 'native',
  grant_types: [...PUBLIC.grant_types, 'urn:ietf:params:oauth:grant-type:device_code'],
  redirect_uris: ['http://127.0.0.1:33418/', 'https://vscode.dev/redirect'],
};
const cursor = {
  ...PUBLIC,
  client_name: 'Cursor',
  redirect_uris: [
    'cursor://anysphere.cursor-mcp/oauth/callback',
    'https://www.cursor.com/agents/mcp/oauth/callback',
    'http://localhost:8787/callback',
  ],
};

export const HOSTS = {
  ChatGPT: { metadata: chatGpt, shown: 'chatgpt.com', query: { ui_locales: 'en-US' } },
  'ChatGPT with a secret': {
    metadata: { ...chatGpt, token_endpoint_auth_method: 'client_secret_basic' },
    shown: 'chatgpt.com',
  },
  'claude.ai': {
    metadata: {
      ...CODE_AND_REFRESH,
      client_name: 'Claude',
      grant_types: [...PUBLIC.grant_types, 'urn:ietf:params:oauth:grant-type:jwt-bearer'],
      token_endpoint_auth_method: 'client_secret_post',
      scope: 'claudeai',
      redirect_uris: ['https://claude.ai/api/mcp/auth_callback'],
    },
    shown: 'claude.ai',
    query: { scope: 'claudeai' },
  },
  'Claude Code': {
    metadata: {
      ...PUBLIC,
      client_name: 'Claude Code (daymark)',
      redirect_uris: ['http://localhost:3118/callback'],
    },
    shown: 'localhost',
    query: { redirect_uri: 'http://localhost:54213/callback', prompt: 'consent' },
  },
  Codex: {
    metadata: { ...PUBLIC, client_name: 'Codex', redirect_uris: ['http://127.0.0.1/callback'] },
    shown: '127.0.0.1',
    query: {
      redirect_uri: 'http://127.0.0.1:41877/callback',
      scope: 'tracking:read tracking:write dashboards:write dashboards:share offline_access',
    },
  },
  'VS Code': { metadata: vsCode, shown: '127.0.0.1' },
  'VS Code on the web': {
    metadata: vsCode,
    shown: 'vscode.dev',
    query: { redirect_uri: vsCode.redirect_uris[1] },
  },
  Cursor: { metadata: cursor, shown: 'cursor://' },
};
