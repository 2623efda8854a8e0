const UTF8_NAMES = 0x800;
const VERSION = 20;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * A zip without compression, which every program reads.
 * @param {Map<string, Bytes>} files
 * @param {Date} now
 */
export function zipped(files, now) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const day = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const [entries, directory] = /** @type {Bytes[][]} */ ([[], []]);
  let offset = 0;
  for (const [path, data] of files) {
    const name = new TextEncoder().encode(path);
    const facts = [
      short(VERSION, UTF8_NAMES, 0, time, day),
      long(crc32(data), data.length, data.length),
      short(name.length, 0),
    ];
    const entry = [long(0x04034b50), ...facts, name, data];
    entries.push(...entry);
    directory.push(long(0x02014b50), short(VERSION), ...facts);
    directory.push(short(0, 0, 0), long(0, offset), name);
    offset += size(entry);
  }
  const counts = short(0, 0, files.size, files.size);
  const end = [long(0x06054b50), counts, long(size(directory), offset), short(0)];
  return new Blob([...entries, ...directory, ...end], { type: "application/zip" });
}

/** @param {Bytes} data */
function crc32(data) {
  return ~data.reduce((crc, byte) => (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 0xff], ~0);
}

/** @param {number[]} values */
function short(...values) {
  return Uint8Array.from(values.flatMap((value) => [value, value >>> 8]));
}

/** @param {number[]} values */
function long(...values) {
  return short(...values.flatMap((value) => [value, value >>> 16]));
}

/** @param {Bytes[]} parts */
function size(parts) {
  return parts.reduce((sum, part) => sum + part.length, 0);
}
