import { extensionOf, styled, type TextStyle } from "../base/files";
import type { MapDocument } from "../documents/document";
import type { MapSource } from "../engine/api";
import type { Options } from "../engine/options";

/** Where saving goes: to the file that the command was given, or else to a download. */
export interface Target {
  name: string;
  given: boolean;
  /** The given file's stamp when it was last read or written; empty if there was no file. */
  stamp: string;
  /** The options under which it was then read. */
  options: Options;
}

/** An open map and its file. */
export class Work {
  /** The text that the file is known to hold; null if it holds some other. */
  savedText: string | undefined | null;

  constructor(
    readonly document: MapDocument,
    readonly target: Target,
    private readonly opened: MapSource,
    private readonly style?: TextStyle,
  ) {
    this.savedText = document.text();
  }

  get isEditable() {
    return this.document.text() !== undefined;
  }

  get isDirty() {
    return this.document.text() !== this.savedText;
  }

  /** Whether it is edited in another format than the file's own. */
  get isConverted() {
    return (
      this.isEditable && extensionOf(this.opened.files[0].name) !== extensionOf(this.target.name)
    );
  }

  /** The files as they now are. */
  source(): MapSource {
    const text = this.document.text();
    if (text === undefined) return this.opened;
    const [{ name }, ...companions] = this.opened.files;
    return { ...this.opened, files: [{ name, bytes: styled(text, this.style) }, ...companions] };
  }
}
