import type { Caller } from '#shared/contracts/caller.js';
import { missingScope, Refusal } from '#shared/contracts/refusal.js';
import type { Config } from '#shared/platform/config.js';
import { isToolName, type ToolName, TOOLS } from '#shared/tools/catalog.js';
import { HINTS } from '#shared/tools/hints.js';
import type { Reply } from '../changes/change.js';
import { doublesOf } from '../changes/doubles.js';
import { undoChange } from '../changes/undo.js';
import { createDashboard, deleteDashboard, updateDashboard } from '../dashboards/edit-dashboard.js';
import { requireDashboard } from '../dashboards/lookup.js';
import { pairTv, shareDashboard, unshareDashboard } from '../dashboards/sharing.js';
import { getCapabilities, showDashboard } from '../dashboards/show-dashboard.js';
import { queryEntries } from '../entries/query-entries.js';
import { updateEntry } from '../entries/update-entry.js';
import { deleteEntries, logEntries, logEntry } from '../entries/write-entries.js';
import type { Books } from '../ledger/books.js';
import { pauseDays, skipDay, unskipDay } from '../rest-days/operations.js';
import { updateSettings } from '../settings/operations.js';
import { summarizeTopic } from '../summaries/summarize.js';
import { createTopic, deleteTopic, updateTopic } from '../topics/edit-topic.js';
import { listTopics } from '../topics/list-topics.js';
import { mergeTopics } from '../topics/merge-topics.js';
import { readArguments } from './every-fault.js';
import type { Operation } from './operation.js';

const OPERATIONS: { [Name in ToolName]: Operation<Name> } = {
  list_topics: listTopics,
  create_topic: createTopic,
  update_topic: updateTopic,
  merge_topics: mergeTopics,
  delete_topic: deleteTopic,
  log_entry: logEntry,
  log_entries: logEntries,
  update_entry: updateEntry,
  delete_entries: deleteEntries,
  query_entries: queryEntries,
  summarize_topic: summarizeTopic,
  skip_day: skipDay,
  pause_days: pauseDays,
  unskip_day: unskipDay,
  undo_change: undoChange,
  update_settings: updateSettings,
  get_capabilities: getCapabilities,
  show_dashboard: showDashboard,
  create_dashboard: createDashboard,
  update_dashboard: updateDashboard,
  delete_dashboard: deleteDashboard,
  share_dashboard: shareDashboard,
  unshare_dashboard: unshareDashboard,
  pair_tv: pairTv,
};

type Trial<Name extends ToolName> = (...call: Parameters<Operation<Name>>) => unknown;

/** These also write outside the book, so a malformed call is checked without being run. */
const TRIALS: { [Name in ToolName]?: Trial<Name> } = {
  share_dashboard: (book, { dashboardId }) => requireDashboard(book, dashboardId),
  pair_tv: (book, { dashboardId }) => requireDashboard(book, dashboardId),
};

async function run<Name extends ToolName>(
  books: Books,
  config: Config,
  caller: Caller,
  name: Name,
  args: unknown,
): Promise<Reply> {
  const operation = OPERATIONS[name];
  const trial: Trial<Name> = TRIALS[name] ?? operation;
  const input = await readArguments(name, args, (rest) =>
    books.read(caller, (book) => trial(book, rest, config)),
  );
  if (HINTS[name].readOnlyHint) return books.read<Reply>(caller, (book) => operation(book, input, config));
  return books.write<Reply>(caller, (book) => operation(book, input, config), doublesOf(caller, name, input));
}

/** Where every door ends: MCP, REST and the web forms. */
export async function callTool(
  books: Books,
  config: Config,
  caller: Caller,
  name: string,
  args: unknown,
): Promise<Reply> {
  if (!isToolName(name)) throw new Refusal('not_found', 'There is no such tool.');
  if (!caller.scopes.includes(TOOLS[name].scope)) throw missingScope(TOOLS[name].scope, name);
  return run(books, config, caller, name, args);
}
