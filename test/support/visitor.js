import { request } from 'undici';

/**
 * A browser without a screen: it keeps cookies, posts forms and follows redirects inside the server.
 * With a public PUBLIC_URL it stands where the proxy would, and still connects only to loopback.
 */
export function newVisitor(server, { url = server.url, userAgent = 'daymark-tests' } = {}) {
  const site = new URL(server.env.PUBLIC_URL);
  const cookies = new Map();
  const setCookies = [];

  async function send(address, { method = 'GET', body, headers } = {}) {
    const target = new URL(address, site);
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await request(new URL(target.pathname + target.search, url), {
      method,
      body,
      headers: { host: site.host, accept: 'text/html', 'user-agent': userAgent, cookie, ...headers },
    });
    for (const line of [response.headers['set-cookie'] ?? []].flat()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      setCookies.push(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    const page = {
      status: response.statusCode,
      headers: response.headers,
      url: target,
      html: await response.body.text(),
    };
    if (!response.headers.location) return page;
    const next = new URL(response.headers.location, target);
    if (next.origin !== site.origin) return { ...page, leftFor: next };
    return { firstStatus: page.status, ...(await send(next)) };
  }

  return {
    cookies,
    setCookies,
    /** Gives the last page: `{ status, headers, url, html }`, and `leftFor` if it redirects to another site. */
    get: (address) => send(address),
    post(address, fields = {}, headers = {}) {
      const body = new URLSearchParams(fields).toString();
      const form = { 'content-type': 'application/x-www-form-urlencoded', origin: site.origin };
      return send(address, { method: 'POST', body, headers: { ...form, ...headers } });
    },
  };
}

export async function signedInVisitor(server, email, options) {
  const visitor = newVisitor(server, options);
  const token = new URL(await server.loginLink(email)).searchParams.get('token');
  await visitor.post('/sign-in/link', { token });
  return visitor;
}

/** The address that a visitor is signed in with, or undefined. */
export async function signedInAs(visitor) {
  const { url, html } = await visitor.get('/settings/account');
  return url.pathname === '/settings/account' ? /class="row-title">([^<]+)/.exec(html)[1] : undefined;
}

export function wordsOf({ html }) {
  return html
    .slice(html.indexOf('<main'))
    .replace(/<[^>]+>/g, ' ')
    .replace(/\s+/g, ' ');
}

/** The hidden fields of the first form that holds `marker`, as a browser would send them. */
export function hiddenFields({ html }, marker) {
  const form = html.match(/<form.*?<\/form>/gs).find((each) => each.includes(marker));
  const inputs = form.matchAll(/<input type="hidden" name="([^"]+)" value(?:="([^"]*)")?/g);
  return Object.fromEntries([...inputs].map(([, name, value = '']) => [name, value]));
}
