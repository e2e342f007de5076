import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { build } from 'esbuild';
import { addSampleTopics, sampleCards } from '../support/card-samples.js';
import { browser, eventually, sharedServer } from '../support/index.js';

// A host as the ext-apps package builds one: its bridge, and a frame with no origin and no network.
const HOST = `
  import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';
  window.host = async ({ html, result, theme }) => {
    const frame = document.querySelector('iframe');
    const bridge = new AppBridge(null, { name: 'host', version: '1' }, {}, { hostContext: { theme } });
    bridge.onsizechange = ({ height }) => (frame.height = height);
    bridge.oninitialized = async () => {
      await bridge.sendToolInput({ arguments: {} });
      await bridge.sendToolResult(result);
    };
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
    frame.srcdoc = html.replace('<head>', '<head><meta http-equiv="Content-Security-Policy" content="' + policy + '">');
    window.bridge = bridge;
  };`;

describe('a dashboard inside a chat', () => {
  let account, hostScript, resource, result, context;

  before(async () => {
    account = await (await sharedServer()).newAccount({ timeZone: 'UTC' });
    const cards = sampleCards(await addSampleTopics(account), 12);
    const { dashboard } = await account.call('create_dashboard', { name: 'Kitchen', cards });
    const { tools } = await account.client.listTools();
    const { _meta: meta } = tools.find(({ name }) => name === 'show_dashboard');
    [resource] = (await account.client.readResource({ uri: meta.ui.resourceUri })).contents;
    result = await account.client.callTool({
      name: 'show_dashboard',
      arguments: { dashboardId: dashboard.id },
    });
    const stdin = { contents: HOST, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
    hostScript = (await build({ stdin, bundle: true, write: false })).outputFiles[0].text;
    context = await (await browser()).newContext({ reducedMotion: 'reduce' });
  });

  after(() => context?.close());

  async function open(width, theme, shown = result) {
    const page = await context.newPage();
    await page.setContent(`<iframe sandbox="allow-scripts" width="${width}" frameborder="0"></iframe>`);
    await page.addScriptTag({ content: hostScript });
    await page.evaluate((given) => window.host(given), { html: resource.text, result: shown, theme });
    return { page, view: page.frameLocator('iframe') };
  }

  it('is one page that asks for no network, and names no domain that a host could refuse', () => {
    const { mimeType, _meta: meta } = resource;
    expect(mimeType).to.equal('text/html;profile=mcp-app');
    expect(meta.ui.csp).to.deep.equal({ connectDomains: [], resourceDomains: [] });
    expect(meta.ui).not.to.have.property('domain');
  });

  it('gives the model figures and no markup', () => {
    expect(result.structuredContent.dashboard.cards[0]).to.include({ value: 1450 });
    expect(JSON.stringify([result.content, result.structuredContent])).not.to.include('<svg');
  });

  for (const [width, theme] of [
    [720, 'light'],
    [360, 'dark'],
  ]) {
    it(`draws at ${width} px in the host's ${theme} theme, under 500 px high, and turns pages`, async () => {
      const { page, view } = await open(width, theme);
      const first = view.locator('.card:visible').first();
      expect(await first.innerText()).to.include('1,450');
      expect(await view.locator('[data-drawn]').innerText()).to.match(/^As of /);
      const background = () => first.evaluate((card) => getComputedStyle(card).backgroundColor);
      expect((await background()) === 'rgb(255, 255, 255)').to.equal(theme === 'light');
      await eventually(async () =>
        expect(Number(await page.getAttribute('iframe', 'height'))).to.be.within(300, 499),
      );
      if (process.env.SCREENSHOTS)
        await page.locator('iframe').screenshot({ path: `${process.env.SCREENSHOTS}/inline-${width}.png` });

      await view.getByRole('button', { name: 'Next cards' }).click();
      expect(await first.innerText()).not.to.include('1,450');

      const before = await background();
      await page.evaluate(
        (next) => window.bridge.setHostContext({ theme: next }),
        theme === 'dark' ? 'light' : 'dark',
      );
      await eventually(async () => (await background()) !== before);
    });
  }

  it('says so when the call failed', async () => {
    const failed = await account.client.callTool({
      name: 'show_dashboard',
      arguments: { dashboardId: 'd_none' },
    });
    const { view } = await open(720, 'light', failed);
    await view.getByText('The dashboard could not be drawn.').waitFor();
  });
});
