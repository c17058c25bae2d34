// Keeps the work in the browser, so that it survives a reload.
import type { Camera } from "../canvas/view";
import type { MapSource, Session } from "../engine/api";
import type { Options } from "../engine/options";
import type { Ends } from "./routing";
import type { Target } from "./work";

export interface Draft {
  target: Target;
  source: MapSource;
  options: Options;
  isDirty: boolean;
  /** Tells a reload from a later run of the command. */
  address: string;
}

/** What changes too often to be stored with the files. */
export interface Look {
  name: string;
  ends?: Ends;
  camera?: Camera;
  remembered?: unknown;
}

interface Records {
  draft: Draft;
  look: Look;
}

function outcome<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

export class Drafts {
  private unfinished = 0;
  private failed = false;

  private constructor(
    private readonly database: IDBDatabase | undefined,
    private readonly key: string,
  ) {}

  /** A browser that allows no storage gives drafts that are never safe. */
  static async open(session: Session) {
    const request = indexedDB.open("beeway");
    request.onupgradeneeded = () => request.result.createObjectStore("records");
    return new Drafts(await outcome(request).catch(() => undefined), session.file?.path ?? "");
  }

  /** Whether all that was put has been stored. */
  get areSafe() {
    return this.database !== undefined && this.unfinished === 0 && !this.failed;
  }

  async get<Name extends keyof Records>(name: Name) {
    const store = this.database?.transaction("records").objectStore("records");
    return store && (outcome(store.get([this.key, name])) as Promise<Records[Name] | undefined>);
  }

  put<Name extends keyof Records>(name: Name, record: Records[Name]) {
    const transaction = this.database?.transaction("records", "readwrite");
    if (!transaction) return;
    ++this.unfinished;
    transaction.oncomplete = transaction.onabort = ({ type }) => {
      --this.unfinished;
      if (name === "draft") this.failed = type === "abort";
    };
    transaction.objectStore("records").put(record, [this.key, name]);
    transaction.commit();
  }
}
