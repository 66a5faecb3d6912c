const NAME = "deflection.replays";
const VERSION = 1;
const TABLE = "replays";

export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Runs `use` as one IndexedDB transaction on the kept replays: all of it happens, or none. */
export async function transact<Result>(
  mode: IDBTransactionMode,
  use: (table: IDBObjectStore) => Promise<Result>,
): Promise<Result> {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(TABLE, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([use(transaction.objectStore(TABLE)), done]);
    return result;
  } finally {
    database.close();
  }
}
