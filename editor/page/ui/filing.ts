// Opening, saving and exporting, with the questions that they may raise.
import { chooseFiles, download, element, field, note } from "../base/dom";
import { type Bytes, extensionOf, isPacked, pack, readUpload, stemOf } from "../base/files";
import { ask, askBytes, failedWith, http, load } from "../engine/api";
import { commandLine } from "../engine/options";
import type { Desk } from "../work/desk";
import { editableCopy, plainOptions } from "../work/opening";
import type { Work } from "../work/work";
import { attempt, question, toast } from "./dialogs";
import { openWithOptions } from "./options_dialog";
import type { Stage } from "./stage";

const watchMilliseconds = 1500;

/** The work as a file of that name. Only the editor's own format needs no engine. */
async function fileBytes(work: Work, name: string): Promise<Bytes> {
  const source = work.source();
  const extension = extensionOf(name);
  let bytes =
    work.isEditable && extensionOf(source.files[0].name) === extension
      ? source.files[0].bytes
      : undefined;
  if (!bytes) {
    const { map } = await load(source, plainOptions(work.document.options));
    bytes = await askBytes("convert", { map, extension });
  }
  return isPacked(name) ? pack(bytes) : bytes;
}

export class Filing {
  private noticedStamp?: string;
  private saving = false;
  private readonly mayRewrite = new WeakSet<Work>();

  constructor(
    private readonly desk: Desk,
    private readonly stage: Stage,
  ) {
    setInterval(() => void this.watch().catch(() => undefined), watchMilliseconds);
    ondragover = (event) => event.preventDefault();
    ondrop = (event) => {
      event.preventDefault();
      const files = Array.from(event.dataTransfer?.files ?? []);
      if (files.length > 0) attempt(() => this.openFiles(files));
    };
  }

  /** Whether the open work may be replaced. */
  async mayDiscard(): Promise<boolean> {
    const work = this.desk.sitting?.work;
    if (!work?.isDirty) return true;
    return Boolean(
      await question(
        "Discard your changes?",
        [note(`${work.target.name} has not been saved.`)],
        "Discard",
      ),
    );
  }

  choose() {
    chooseFiles("", true, (files) => attempt(() => this.openFiles(files)));
  }

  async revert() {
    const { desk } = this;
    const target = desk.sitting?.work.target;
    if (!(await this.mayDiscard())) return;
    const [options, look] = target?.given ? [target.options, desk.look()] : [desk.session.options];
    await openWithOptions(desk.session.table, options, true, (chosen) =>
      desk.openGiven(chosen, look),
    );
  }

  async changeOptions() {
    const { desk } = this;
    const options = desk.sitting?.work.document.options ?? desk.session.options;
    await openWithOptions(desk.session.table, options, false, (chosen) => desk.reopen(chosen));
  }

  async editCopy() {
    const { work, routing } = this.desk.sitting ?? {};
    if (work && routing?.map)
      await this.desk.openSample(await editableCopy(work.target.name, routing.map));
  }

  async save() {
    const work = this.desk.sitting?.work;
    if (!work?.isEditable || this.saving) return;
    const { target } = work;
    if (target.given && target.stamp && !work.isDirty)
      return toast("There is nothing new to save.");
    this.saving = true;
    try {
      if (!(await this.agreesToRewrite(work))) return;
      const [text, options] = [work.document.text(), work.document.options];
      const bytes = await fileBytes(work, target.name);
      if (!target.given) download(target.name, bytes);
      else if (!(await this.write(work, bytes, target.stamp))) return;
      work.savedText = text;
      target.options = options;
      this.desk.keep();
      const needed = commandLine([], plainOptions(options));
      toast(
        `${target.given ? "Saved" : "Downloaded"} ${target.name}.${needed && ` Read it with ${needed}`}`,
      );
    } finally {
      this.saving = false;
    }
  }

  async saveCopy() {
    const work = this.desk.sitting?.work;
    if (!work) return;
    const name = element("input", { value: work.target.name, required: true });
    const advice =
      "The extension chooses the format, as for beeway convert. Another format holds only the map itself.";
    if (!(await question("Save a copy", [field("File name", name), note(advice)], "Download")))
      return;
    download(name.value, await fileBytes(work, name.value));
  }

  async exportPicture() {
    const { sitting } = this.desk;
    if (!sitting) return;
    const advice = note(
      "PNG is what you see. SVG is the whole map and its route, as --draw gives them.",
    );
    const formats = sitting.routing.map ? (["PNG", "SVG"] as const) : (["PNG"] as const);
    const format = await question("Export a picture", [advice], ...formats);
    const stem = `${stemOf(sitting.work.target.name)}-route`;
    if (format === "PNG")
      this.stage.picture().toBlob((blob) => blob && download(`${stem}.png`, blob));
    if (format === "SVG")
      download(
        `${stem}.svg`,
        await askBytes("picture", { ...sitting.routing.question(), extension: ".svg" }),
      );
  }

  private async openFiles(files: File[]) {
    if (files.length === 0 || !(await this.mayDiscard())) return;
    const uploads = await Promise.all(files.map(readUpload));
    document.querySelector<HTMLDialogElement>("dialog.welcome")?.close();
    await openWithOptions(this.desk.session.table, [], true, (options) =>
      this.desk.openUploads(uploads, options),
    );
  }

  private async agreesToRewrite(work: Work): Promise<boolean> {
    const { given, stamp, name } = work.target;
    if (!work.isConverted || !given || !stamp || this.mayRewrite.has(work)) return true;
    const warning = `${name} will be written afresh from the map's free space. Anything else in it, such as colours or the order of its shapes, will be lost.`;
    if (!(await question("Rewrite the file?", [note(warning)], "Rewrite"))) return false;
    this.mayRewrite.add(work);
    return true;
  }

  /** Returns whether the file was written. */
  private async write(work: Work, bytes: Bytes, stamp: string): Promise<boolean> {
    try {
      work.target.stamp = (await ask<{ stamp: string }>("save", { stamp }, [bytes])).stamp;
      return true;
    } catch (error) {
      if (!failedWith(error, http.changedOnDisk)) throw error;
    }
    const seen = await ask<{ stamp: string }>("stamp");
    const warning = note(`Something else has changed ${work.target.name} since you opened it.`);
    const answer = await question(
      "The file has changed",
      [warning],
      "Download mine",
      "Overwrite it",
    );
    if (answer === "Download mine") download(work.target.name, bytes);
    return answer === "Overwrite it" && this.write(work, bytes, seen.stamp);
  }

  /** Follows a file that changes on disk, unless that would lose work. */
  private async watch() {
    const work = this.desk.sitting?.work;
    if (!work?.target.given || document.hidden) return;
    const known = work.target.stamp;
    const { stamp } = await ask<{ stamp: string }>("stamp");
    const isOvertaken =
      this.saving || known !== work.target.stamp || work !== this.desk.sitting?.work;
    if (stamp === known || stamp === this.noticedStamp || isOvertaken) return;
    this.noticedStamp = stamp;
    const { name } = work.target;
    if (!stamp) {
      if (work.isEditable) work.savedText = null;
      work.target.stamp = "";
      this.desk.keep();
      toast(`${name} is no longer on disk.`);
    } else if (work.isDirty) {
      toast(`${name} has changed on disk.`, ["Load it", () => attempt(() => this.revert())]);
    } else {
      attempt(async () => {
        await this.desk.openGiven(work.document.options, this.desk.look());
        toast(`${name} changed on disk, and was read again.`);
      });
    }
  }
}
