export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);
export const isPacked = (name: string) => /\.gz$/i.test(name);
export const stemOf = (name: string) => name.replace(/(\.[^.]*)?(\.gz)?$/i, "");
/** In lower case, looking past ".gz". */
export const extensionOf = (name: string) =>
  name.slice(stemOf(name).length).toLowerCase().replace(/\.gz$/, "");

const maxUploadBytes = 255 * 2 ** 20;

/** Gzipped content is unpacked, and refused as soon as it passes the limit. */
export async function readUpload(file: File): Promise<NamedBytes> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const packed = first === 0x1f && second === 0x8b;
  const stream = packed
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const reader = stream.getReader();
  const pieces: Bytes[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    size += piece.value.length;
    if (size <= maxUploadBytes) continue;
    await reader.cancel();
    throw new Error(`${file.name} is too large to upload; start beeway edit with its name.`);
  }
  return { name: file.name, bytes: joined(pieces) };
}

export function joined(pieces: readonly Bytes[]): Bytes {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export async function pack(bytes: Bytes): Promise<Bytes> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** What a text file has besides its lines, to be put back on saving. */
export interface TextStyle {
  byteOrderMark: boolean;
  lineEnd: string;
}

/** Nothing unless the bytes are UTF-8. */
export function decode(bytes: Bytes): { text: string; style: TextStyle } | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const style = { byteOrderMark: bytes[0] === 0xef, lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n" };
    return { text: text.replace(/\r\n?/g, "\n"), style };
  } catch {
    return undefined;
  }
}

export function styled(text: string, style?: TextStyle): Bytes {
  const lines = !style || style.lineEnd === "\n" ? text : text.replaceAll("\n", style.lineEnd);
  return encode(style?.byteOrderMark ? `\ufeff${lines}` : lines);
}
