// Keeps unsent items through a reload. Where the browser keeps nothing, they last as long as the page.

const STORE = "items";

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function transact(mode, act) {
  // Opened afresh each time: Safari drops a connection while the phone sleeps.
  const opening = indexedDB.open("tableside-outbox", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
  const database = await result(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result;
  } finally {
    database.close();
  }
}

let latest = Promise.resolve();
const inTurn = (mode, act) => (latest = latest.then(() => transact(mode, act)).catch(() => undefined));

export const keep = (item) => inTurn("readwrite", (store) => store.put(item));
export const forget = (item) => inTurn("readwrite", (store) => store.delete(item.id));
export const kept = async () => (await inTurn("readonly", (store) => store.getAll())) ?? [];
