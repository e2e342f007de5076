import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { cleanUp } from '../support/cleanup.js';
import { startServer } from '../support/index.js';
import { NOW, prepareAccount } from './account.js';
import { converse } from './model.js';
import { SCENARIOS } from './scenarios/index.js';
import { score } from './score.js';
import { readState } from './state.js';

const program = new Command('npm run eval --')
  .argument('[scenarios...]', 'ids; by default all')
  .option('--model <name>', 'play with this model, through OPENAI_API_KEY and OPENAI_BASE_URL')
  .option('--serve', 'print how an outside MCP client reaches each scenario, and score on Enter')
  .option(
    '--replies <file>',
    "with --serve: JSON from scenario id to the assistant's last reply, read at scoring",
  )
  .option('--list', 'print the scenarios')
  .parse();
const options = program.opts();

const unknown = program.args.filter((id) => !SCENARIOS.some((scenario) => scenario.id === id));
if (unknown.length > 0) program.error(`No such scenario: ${unknown.join(', ')}. --list prints them.`);
const chosen = SCENARIOS.filter(({ id }) => program.args.length === 0 || program.args.includes(id));

async function playOutside(server, runs) {
  for (const { scenario, account } of runs) {
    console.log(
      JSON.stringify({
        id: scenario.id,
        url: `${server.url}/mcp`,
        token: account.token,
        says: account.says,
        tried: account.tried,
      }),
    );
  }
  console.log('Connect with the token as a Bearer header, say each line in turn, then press Enter here.');
  console.log(
    'Where there is `tried`, the assistant has answered the first line with that call, and got that result.',
  );
  await once(process.stdin, 'data');
  const replies = options.replies && JSON.parse(readFileSync(options.replies, 'utf8'));
  for (const run of runs) run.reply = replies ? (replies[run.scenario.id] ?? '') : undefined;
}

async function playWithModel(runs) {
  for (const run of runs) run.reply = await converse(options.model, run.account);
}

function report(runs) {
  for (const { scenario, faults } of runs.filter((run) => run.faults.length > 0)) {
    console.log(
      `${scenario.id} (${scenario.area})\n${faults.map(({ kind, text }) => `  ${kind}: ${text}`).join('\n')}`,
    );
  }
  const right = runs.filter(({ faults }) => faults.length === 0).length;
  const count = (kind) => runs.filter(({ faults }) => faults.some((fault) => fault.kind === kind)).length;
  console.log(`${right} of ${runs.length} right (${((100 * right) / runs.length).toFixed(1)}%)`);
  console.log(`${count('duplicate topic')} with a duplicate topic, ${count('wrong unit')} with a wrong unit`);
  if (runs.some(({ reply }) => reply === undefined))
    console.log('Replies were not judged, only the stored state.');
  return right / runs.length >= 0.98 && count('duplicate topic') + count('wrong unit') === 0;
}

async function evaluate() {
  const server = await startServer({ now: NOW });
  const runs = [];
  for (const scenario of chosen) {
    const account = await prepareAccount(server, scenario);
    runs.push({ scenario, account, before: await readState(server, account) });
  }
  await (options.serve ? playOutside(server, runs) : playWithModel(runs));
  for (const run of runs)
    run.faults = score(run.scenario.expects, run.before, await readState(server, run.account), run.reply);
  return report(runs);
}

if (options.list) {
  for (const { id, area, says } of chosen) console.log(`${id} (${area}): ${says.join(' / ')}`);
} else if (!options.serve && !(options.model && process.env.OPENAI_API_KEY)) {
  program.error(
    'Give --model NAME with OPENAI_API_KEY set (and OPENAI_BASE_URL for another provider), or --serve.',
  );
} else {
  process.exit((await evaluate().finally(cleanUp)) ? 0 : 1);
}
