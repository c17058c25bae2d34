// The work that is open, and each way in which another comes to be.
import { encode, extensionOf, type NamedBytes } from "../base/files";
import { Signal } from "../base/signal";
import type { Camera } from "../canvas/view";
import { SpiralDocument } from "../documents/spiral";
import { ask, load, type LoadedMap, type MapSource, type Session } from "../engine/api";
import { type Options, valueOf } from "../engine/options";
import type { Drafts, Look } from "./drafts";
import { Insight } from "./insight";
import { openWork } from "./opening";
import { type Ends, Routing } from "./routing";
import { blank, type Sample } from "./samples";
import { type Target, Work } from "./work";

export interface Sitting {
  work: Work;
  routing: Routing;
  insight: Insight;
}

const onDisk: MapSource = { files: [], given: true };
const spiralTarget: Target = { name: "spiral", given: false, stamp: "", options: [] };

export const sampleSource = ({ name, text }: Sample, given = false): MapSource => ({
  files: [{ name, bytes: encode(text) }],
  given,
});

export class Desk {
  readonly opened = new Signal<Sitting & { camera?: Camera }>();
  /** The work became dirty or clean, or its file was written. */
  readonly stored = new Signal();
  sitting?: Sitting;
  camera?: Camera;
  private keptOptions = "";

  constructor(
    readonly session: Session,
    private readonly drafts: Drafts,
  ) {}

  /** Returns whether there was anything to go back to. */
  async resume(): Promise<boolean> {
    const [draft, kept] = [await this.drafts.get("draft"), await this.drafts.get("look")];
    if (!draft || (!draft.isDirty && draft.address !== location.href)) return false;
    const { target, source, options, isDirty } = draft;
    const look = kept?.name === target.name ? kept : undefined;
    if (!target.given && source.files.length === 0) {
      await this.openSpiral(valueOf(options, "blocked")?.split(","), look);
    } else if (target.given && !isDirty) {
      await this.openGiven(options, look);
    } else {
      // The server lets a copy read only those files that it has seen the original read.
      if (target.given) await load(onDisk, target.options).catch(() => undefined);
      await this.open(target, source, options, look, isDirty);
    }
    return true;
  }

  async openGiven(options: Options, look?: Partial<Look>) {
    const name = this.session.file?.name ?? "";
    const { stamp } = await ask<{ stamp: string }>("stamp");
    const source = stamp ? onDisk : sampleSource(blank(name, options), true);
    await this.open({ name, given: true, stamp, options }, source, options, look);
  }

  async openSample(sample: Sample) {
    const { name, options, ends } = sample;
    await this.open({ name, given: false, stamp: "", options }, sampleSource(sample), options, {
      ends,
    });
  }

  /** The map is the file that could refer to the others. */
  async openUploads(uploads: NamedBytes[], options: Options) {
    const rank = ({ name }: NamedBytes) => {
      const extension = extensionOf(name);
      if (!this.session.extensions.includes(extension)) return 2;
      return /^\.(tmx|tmj|ya?ml|gltf|gr)$/.test(extension) ? 0 : 1;
    };
    const files = [...uploads].sort((a, b) => rank(a) - rank(b));
    await this.open(
      { name: files[0].name, given: false, stamp: "", options },
      { files, given: false },
      options,
    );
  }

  async openSpiral(blocked: string[] = [], look?: Look) {
    const document = new SpiralDocument(blocked);
    await document.number();
    const work = new Work(document, spiralTarget, { files: [], given: false });
    this.seat(work, undefined, look?.ends ?? { from: "11", to: "17" }, look?.camera);
  }

  /** Reads the present work again under other options. */
  async reopen(options: Options) {
    if (!this.sitting) return this.openGiven(options);
    const { work } = this.sitting;
    await this.open(
      work.target,
      work.source(),
      options,
      { remembered: work.document.remember() },
      work.isDirty,
    );
  }

  look(): Look | undefined {
    if (!this.sitting) return undefined;
    const { work, routing } = this.sitting;
    return {
      name: work.target.name,
      ends: routing.ends,
      camera: this.camera,
      remembered: work.document.remember(),
    };
  }

  keepLook() {
    const look = this.look();
    if (look) this.drafts.put("look", look);
    // A slider changes the options without an edit.
    if (look && String(this.sitting?.work.document.options) !== this.keptOptions) this.keep();
  }

  keep() {
    if (!this.sitting) return;
    const { work } = this.sitting;
    const { target, isDirty } = work;
    this.keptOptions = String(work.document.options);
    this.drafts.put("draft", {
      target,
      source: work.source(),
      options: work.document.options,
      isDirty,
      address: location.href,
    });
    this.keepLook();
    this.stored.emit();
  }

  private async open(
    target: Target,
    source: MapSource,
    options: Options,
    look?: Partial<Look>,
    isDirty = false,
  ) {
    const { work, map } = await openWork(target, source, options, look?.remembered);
    if (isDirty) work.savedText = null;
    this.seat(work, map, look?.ends, look?.camera);
  }

  private seat(work: Work, map?: LoadedMap, ends?: Ends, camera?: Camera) {
    const routing = new Routing(work, map, ends);
    this.sitting = { work, routing, insight: new Insight(work.document, routing) };
    work.document.changed.listen((change) => change === "commit" && this.keep());
    this.opened.emit({ ...this.sitting, camera });
    this.keep();
  }
}
