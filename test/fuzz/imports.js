// A right file of each format, spoiled in a cell, a field or its bytes, then uploaded, and applied if it is taken.
import { strFromU8, unzipSync } from 'fflate';
import { workbook, zip } from '../support/files.js';
import { importingAccount } from '../support/imports.js';
import { mutated, newTally, NUMBERS, TEXTS, toJson } from './values.js';

const FILES_AN_ACCOUNT = 10;

const TABLES = [
  'date,topic,value,unit,time,note\n2026-03-14,Water,1250.5,ml,08:30,Tap\n2026-03-02,Spent,-80.25,EUR,21:05,\n',
  'Date;Steps;Weight (kg);Sleep;Yoga\n14.03.2026;9000;71,5;7:30;x\n15.03.2026;400;71;6:05;\n',
  'HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText\nSquats,,Gym,3/1/2026,1,\nSquats,,Gym,3/2/2026,40,sore\n',
  'full_date,date,weekday,time,mood,activities,note_title,note\n2026-03-02,March 2,Monday,12:00 AM,rad,tea | walk,Title,Text\n',
];
const LOOP = {
  'Habits.csv':
    'Position,Name,Type,FrequencyNumerator,FrequencyDenominator,Color,Unit,Target Type,Target Value,Archived?\n001,Yoga,YES_NO,3,7,#000000,,,,true\n002,Run,NUMERICAL,1,1,#000000,km,AT_LEAST,2.5,false\n',
  '001 Yoga/Checkmarks.csv': 'Date,Value,Notes\n2026-03-05,YES_MANUAL,good\n2026-03-03,SKIP,ill\n',
  '002 Run/Checkmarks.csv': 'Date,Value,Notes\n2026-03-05,3250,\n',
};
const WORKBOOK = workbook({
  Log: [
    ['Date', 'Time', 'Steps'],
    [new Date('2026-03-14'), { hours: 8 }, 9000],
  ],
});
const CHOICES = {
  dateOrder: 'day_first',
  decimalMark: 'comma',
  topicName: 'Other',
  columns: [{ header: 'Steps', role: 'value' }],
  topics: [{ source: 'Water', name: 'Tea', kind: 'rating', unit: 'l', scale: { min: 1, max: 5 } }],
  moods: [{ mood: 'rad', rating: 4 }],
};

/** Puts an odd value in place of one of the text's matches. */
function replaceOne(random, text, pattern) {
  const { index, 0: match } = random.pick([...text.matchAll(pattern)]);
  return (
    text.slice(0, index) +
    random.pick(random.pick([TEXTS, TEXTS, NUMBERS])) +
    text.slice(index + match.length)
  );
}

const spoilTable = (random, text) => replaceOne(random, text, /[^,;\n]+/g);
const spoilXml = (random, text) => replaceOne(random, text, /(?<==")[^"]+|(?<=>)[^<]+/g);

function spoilMember(random, members, spoil) {
  const path = random.pick(Object.keys(members));
  return zip({ ...members, [path]: spoil(random, members[path]) });
}

function spoilBytes(random, file) {
  const bytes = Buffer.from(file);
  const index = random.between(0, bytes.length - 1);
  return random.chance(0.3) ? bytes.subarray(0, index) : bytes.fill(random.between(0, 255), index, index + 1);
}

/** Daymark's own two formats, from an account with some of everything. */
async function ownExports(server) {
  const account = await importingAccount(server);
  const goal = { direction: 'between', min: 1, max: 3, per: 'day', weekdays: ['mon'] };
  const { topic } = await account.call('create_topic', { name: 'Water', kind: 'amount', unit: 'l', goal });
  await account.call('create_topic', { name: 'Mood', kind: 'rating', scale: { min: 1, max: 5 } });
  await account.call('log_entry', { topicId: topic.id, value: 2, unit: 'ml', note: 'Tap', at: '2026-03-14' });
  await account.call('skip_day', { topicId: topic.id, day: '2026-03-15' });
  await account.call('pause_days', { from: '2026-04-01', to: '2026-04-03', topicIds: [topic.id] });
  await account.call('create_dashboard', { name: 'Hall', cards: [{ topicId: topic.id }] });
  return { json: JSON.parse(await account.download('json')), csv: await account.download('csv') };
}

function spoiledFile(random, own) {
  const sheets = Object.entries(unzipSync(WORKBOOK)).map(([path, bytes]) => [path, strFromU8(bytes)]);
  const table = random.pick([...TABLES, own.csv]);
  return random.pick([
    () => spoilTable(random, table),
    () => spoilTable(random, table),
    () => spoilMember(random, LOOP, spoilTable),
    () => spoilMember(random, Object.fromEntries(sheets), spoilXml),
    () => toJson(mutated(random, own.json)),
    () => replaceOne(random, JSON.stringify(own.json), /(?<=:")[^"]+|(?<=":)[\d.]+/g),
    () => spoilBytes(random, random.pick([table, WORKBOOK, zip(LOOP), JSON.stringify(own.json)])),
  ])();
}

function spoiledChoices(random) {
  const some = Object.fromEntries(Object.entries(CHOICES).filter(() => random.chance(0.25)));
  return toJson(random.chance(0.3) ? mutated(random, some) : some);
}

async function importOne(account, file, choices, tally) {
  const describe = () => `${choices} ${JSON.stringify(Buffer.from(file).toString('latin1'))}`;
  const uploaded = await account.upload(file);
  if (uploaded.error) return tally.note(`upload ${uploaded.code}`, uploaded.code >= 500, describe);
  const applied = await account.send(`/imports/${uploaded.importId}/apply`, choices);
  if (applied.error) return tally.note(`apply ${applied.code}`, applied.code >= 500, describe);
  const { status, message } = await account.ended(applied);
  return tally.note(status, status !== 'done', () => `${message} ${describe()}`);
}

export async function fuzzImports(server, random, files) {
  const tally = newTally();
  const own = await ownExports(server);
  for (let made = 0; made < files; made += FILES_AN_ACCOUNT) {
    const account = await importingAccount(server);
    for (let count = 0; count < FILES_AN_ACCOUNT; count++)
      await importOne(account, spoiledFile(random, own), spoiledChoices(random), tally);
    // Whatever was imported, the account can still be read.
    for (const name of ['list_topics', 'summarize_topic', 'show_dashboard']) await account.call(name);
    JSON.parse(await account.download('json'));
  }
  return tally;
}
