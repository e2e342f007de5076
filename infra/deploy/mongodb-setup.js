// A mongosh script that founds the replica set and its users. It runs beside the first member, which lets a local caller do
// that much while there are no users. Safe to repeat.
const { MONGODB_MEMBERS, MONGODB_ROOT_PASSWORD, MONGODB_PASSWORD } = process.env;
const admin = db.getSiblingDB('admin');

function signsIn(database, user, password) {
  try {
    return database.auth(user, password).ok === 1;
  } catch {
    return false;
  }
}

if (!signsIn(db.getSiblingDB('daymark'), 'daymark', MONGODB_PASSWORD)) {
  if (!db.hello().setName) {
    // The higher priority makes this member the primary.
    const members = MONGODB_MEMBERS.split(',').map((host, _id) => ({ _id, host, priority: _id ? 1 : 2 }));
    rs.initiate({ _id: 'daymark', members });
  }
  while (!db.hello().isWritablePrimary) sleep(500);

  if (!signsIn(admin, 'root', MONGODB_ROOT_PASSWORD)) {
    admin.createUser({ user: 'root', pwd: MONGODB_ROOT_PASSWORD, roles: ['root'] });
    admin.auth('root', MONGODB_ROOT_PASSWORD);
  }
  db.getSiblingDB('daymark').createUser({
    user: 'daymark',
    pwd: MONGODB_PASSWORD,
    roles: ['readWrite', 'dbAdmin'],
  });
}
