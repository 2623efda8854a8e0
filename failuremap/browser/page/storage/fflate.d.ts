// A site gets fflate.js from npm when it is built. This is the part that is used.
export function zipSync(
  files: Record<string, Uint8Array>,
  options: { level: number },
): Uint8Array<ArrayBuffer>;
