/**
 * Has MongoDB hold up the server's next `command` on `collection` for `ms`, and calls `send`. Returns once the
 * command is being held, with what `send` will give as `held`.
 */
export async function holdCommand(server, { command, collection, ms }, send) {
  const admin = server.db.admin();
  const namespace = `${server.db.databaseName}.${collection}`;
  const { count } = await admin.command({
    configureFailPoint: 'failCommand',
    mode: { times: 1 },
    data: { failCommands: [command], namespace, blockConnection: true, blockTimeMS: ms },
  });
  const held = send();
  await admin.command({ waitForFailPoint: 'failCommand', timesEntered: count + 1, maxTimeMS: 30_000 });
  return { held };
}
