/** Runs `work` under MongoDB's own fail point, set for one collection of this server's database. */
export async function whileFailing({ db }, collection, failure, work) {
  const data = { namespace: `${db.databaseName}.${collection}`, ...failure };
  const turn = (mode) => db.admin().command({ configureFailPoint: 'failCommand', mode, data });
  await turn('alwaysOn');
  return work().finally(() => turn('off'));
}
