@tool
extends RefCounted
## Which chunks to have round a point: the leaves of an octree that splits near it. Lengths are in level 0 chunks.

## More than a chunk's diagonal. Levels whose reaches differ by this much never skip one where they touch.
const DIAGONAL := 1.75
## Chunk numbers end here.
const LAST_CHUNK := (1 << 20) - 1

var _first: Vector3i
var _last: Vector3i


func _init(manifest: Dictionary) -> void:
	var size: float = manifest["chunk_size"]
	for axis in 3:
		var low: Variant = manifest["bounds"]["min"][axis]
		var high: Variant = manifest["bounds"]["max"][axis]
		_first[axis] = -LAST_CHUNK if low == null else floori(low / size)
		_last[axis] = LAST_CHUNK if high == null else ceili(high / size) - 1


static func parent_of(key: Vector4i) -> Vector4i:
	return Vector4i(key.x >> 1, key.y >> 1, key.z >> 1, key.w + 1)


static func box_of(key: Vector4i) -> AABB:
	return AABB(Vector3(key.x, key.y, key.z) * (1 << key.w), Vector3.ONE * (1 << key.w))


static func distance_to(key: Vector4i, point: Vector3) -> float:
	var box := box_of(key)
	return point.distance_to(point.clamp(box.position, box.end))


## The chunks of one level that are inside the cave's bounds and within a radius of a point.
func keys_near(point: Vector3, radius: float, level: int) -> Array[Vector4i]:
	var first := Vector3i((point - Vector3.ONE * radius).floor()).max(_first)
	var last := Vector3i((point + Vector3.ONE * radius).floor()).min(_last)
	var keys: Array[Vector4i] = []
	for x in range(first.x >> level, (last.x >> level) + 1):
		for y in range(first.y >> level, (last.y >> level) + 1):
			for z in range(first.z >> level, (last.z >> level) + 1):
				if distance_to(Vector4i(x, y, z, level), point) < radius:
					keys.append(Vector4i(x, y, z, level))
	return keys


## Each leaf with its distance, the nearest first. Level 0 goes as far as [param detail].
func leaves(point: Vector3, detail: float, radius: float, coarsest: int) -> Dictionary[Vector4i, float]:
	var reaches: Array[float] = [detail]
	for level in range(1, coarsest):
		reaches.append(reaches[-1] + maxf(reaches[-1], DIAGONAL * (1 << level)))
	var bounds := AABB(_first, _last - _first + Vector3i.ONE)
	var found: Array[Array] = []
	var open := keys_near(point, radius, coarsest)
	while open:
		var key: Vector4i = open.pop_back()
		var distance := distance_to(key, point)
		if distance >= radius or not bounds.intersects(box_of(key)):
			continue
		if key.w == 0 or distance >= reaches[key.w - 1]:
			found.append([distance, key])
			continue
		for child in 8:
			open.append(Vector4i(2 * key.x + (child & 1), 2 * key.y + (child >> 1 & 1), 2 * key.z + (child >> 2), key.w - 1))
	found.sort()
	var chosen: Dictionary[Vector4i, float] = {}
	for leaf in found:
		chosen[leaf[1]] = leaf[0]
	return chosen
