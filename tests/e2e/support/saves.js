// Long histories, made as save files because that is far quicker than a request an edit.

export const saveOf = async (daemon, world, headers) =>
  (await daemon.get(`/worlds/${encodeURIComponent(world)}/save`, headers)).expect(200).body;

/** A small dig in the rock under `rooms`. They come round again after 8,000. */
export const smallDig = (number) => ({
  shape: "sphere",
  center: [(number % 20) * 3 - 28.5, (Math.floor(number / 400) % 20) - 70, (Math.floor(number / 20) % 20) * 3 - 28.5],
  radius: 0.6,
});

/** A save of the root with a request for each of `count` small digs. The daemon's refusal says which id they give. */
export async function longSave(daemon, root, count) {
  const spec = JSON.stringify((await daemon.get(root.urls.spec)).json);
  const requests = Array.from({ length: count }, (_, number) => JSON.stringify({ edits: [smallDig(number)] }));
  const withId = (id) => [JSON.stringify({ grotto_save: 1, id, edit_count: count }), spec, ...requests, ""].join("\n");
  const { detail } = (await daemon.put("/worlds/unfinished/save", withId(root.id))).expect(422).json;
  const [, id] = detail.match(/give the id (\w+)/);
  return { id, file: Buffer.from(withId(id)) };
}
