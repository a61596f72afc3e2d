// Reads a chunk stream without the product's own readers, so that it can judge them.
import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";

const HEADER_BYTES = 20;
const KINDS = [undefined, "chunk", "end", "error", "rock", "air"];

/** The whole frames of a stream: `{kind, gzipped, key: [lod, x, y, z], payload, end}`, with payloads inflated. */
export function readFrames(bytes) {
  const frames = [];
  for (let start = 0; start + HEADER_BYTES <= bytes.length; start = frames.at(-1).end) {
    const [kind, encoding, lod, zero] = bytes.subarray(start, start + 4);
    assert.ok(KINDS[kind] && encoding <= 1 && zero === 0, `a bad frame header at byte ${start}`);
    const end = start + HEADER_BYTES + bytes.readUInt32LE(start + 16);
    if (end > bytes.length) break;
    const payload = bytes.subarray(start + HEADER_BYTES, end);
    frames.push({
      kind: KINDS[kind],
      gzipped: encoding === 1,
      key: [lod, ...[4, 8, 12].map((offset) => bytes.readInt32LE(start + offset))],
      payload: encoding === 1 ? gunzipSync(payload) : payload,
      end,
    });
  }
  return frames;
}

/** A complete stream's payloads by "LOD/X/Y/Z", in the order sent. An empty chunk's is empty. */
export function readChunks(bytes) {
  const frames = readFrames(bytes);
  const last = frames.pop();
  assert.notEqual(last?.kind, "error", `the stream failed: ${last?.payload.subarray(0, 500)}`);
  assert.equal(last?.kind, "end", "the stream was cut short");
  assert.equal(last.end, bytes.length, "bytes follow the end frame");
  const chunks = new Map(frames.map((frame) => [frame.key.join("/"), frame.payload]));
  assert.equal(chunks.size, frames.length, "a chunk was sent twice");
  return chunks;
}

export function errorFrame(problem) {
  const frame = Buffer.concat([Buffer.alloc(HEADER_BYTES), Buffer.from(JSON.stringify(problem))]);
  frame[0] = KINDS.indexOf("error");
  frame.writeUInt32LE(frame.length - HEADER_BYTES, 16);
  return frame;
}
