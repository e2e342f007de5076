import { readFile } from 'node:fs/promises';
import { expect } from 'chai';
import { importingAccount } from '../support/imports.js';
import { sharedServer } from '../support/index.js';
import { accessibilityFaults, PHONE, signedInPage } from '../support/pages.js';

describe('Importing in a browser', () => {
  let owner, page;
  before(async () => {
    const server = await sharedServer();
    owner = await importingAccount(server);
    page = await signedInPage(server, owner.email, PHONE);
  });
  after(() => page?.context().close());

  const press = (name) => page.getByRole('button', { name, exact: true }).click();

  async function upload(name, text) {
    await page.goto('/settings/data');
    await page.getByLabel('File').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
    await press('Preview the import');
  }

  it('says beside the form why a file cannot be read', async () => {
    await upload('scan.pdf', '%PDF-1.7');
    await page.getByRole('alert').getByText('This is a PDF').waitFor();
    expect(await accessibilityFaults(page)).to.deep.equal([]);
  });

  it('goes from a doubtful file, through questions and mapping, to entries, an export and an undo', async () => {
    await owner.call('create_topic', { name: 'Water', kind: 'amount', unit: 'ml' });
    await upload('<b>Tägebuch.csv', 'Datum;Wasser (l);Schritte;Ort\n01.02.2025;1,5;9000;Park\nbald;2;;\n');
    await page.getByRole('heading', { name: '<b>Tägebuch.csv' }).waitFor();
    await page.getByLabel('Day first: Sat 1 Feb 2025').check();
    await press('Continue');

    await page.getByText('“bald” is not a real date').waitFor();
    await page.getByLabel('Ort', { exact: true }).selectOption('note');
    await press('Update the preview');
    await page.getByText('Column “Ort” is not imported').waitFor({ state: 'detached' });
    await page.getByText('Change', { exact: true }).first().click();
    await page.getByLabel('Goes into').first().fill('Water');
    await page.getByRole('checkbox', { name: 'Schritte' }).uncheck();
    expect(await accessibilityFaults(page)).to.deep.equal([]);
    await press('Import');

    await page.getByText('Imported 1 entry into “Water”.').waitFor();
    expect(await accessibilityFaults(page)).to.deep.equal([]);
    expect(await owner.topics()).to.have.all.keys('Water');
    expect((await owner.entries('Water'))[0]).to.include({ day: '2025-02-01', value: 1500, note: 'Park' });

    const resultPage = page.url();
    await page.goto('/settings/data');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Download CSV').click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).to.include('2025-02-01,Water,1500,ml,Park');

    await page.goto(resultPage);
    await press('Undo the import');
    await page.getByText('Undone: Imported 1 entry').waitFor();
    expect(await owner.entries('Water')).to.deep.equal([]);
  });
});
