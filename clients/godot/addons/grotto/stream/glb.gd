@tool
extends RefCounted
## Reads the daemon's plain GLBs into arrays. GLTFDocument would make resources, which only the main thread may do.

const UNSIGNED_BYTE := 5121
const UNSIGNED_SHORT := 5123
const FLOAT := 5126
const JSON_START := 20


class Surface:
	## For ArrayMesh. Triangles are clockwise, and a shell's UV holds the two 16-bit words of its blend.
	var arrays := []
	## As in the glTF.
	var material := {}
	## A bit for the number of each texture that it shows.
	var textures := 0

	## Three corners for each triangle, as ConcavePolygonShape3D takes them.
	func faces() -> PackedVector3Array:
		var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		var corners := PackedVector3Array()
		corners.resize(indices.size())
		for at in indices.size():
			corners[at] = vertices[indices[at]]
		return corners


## Empty if the bytes are not a whole GLB.
var document := {}

var _bytes: PackedByteArray
var _binary_start := 0


func _init(bytes: PackedByteArray) -> void:
	if bytes.size() < JSON_START or bytes.decode_u32(0) != 0x46546c67 or bytes.decode_u32(8) != bytes.size():
		return
	var json_end := JSON_START + bytes.decode_u32(12)
	var parsed: Variant = JSON.parse_string(bytes.slice(JSON_START, json_end).get_string_from_utf8())
	document = parsed if parsed is Dictionary else {}
	_bytes = bytes
	_binary_start = json_end + 8


static func vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])


## The nodes that have no parent.
func roots() -> Array[Dictionary]:
	var nodes: Array[Dictionary] = []
	var scene: Dictionary = document["scenes"][0]
	for index: int in scene.get("nodes", []):
		nodes.append(document["nodes"][index])
	return nodes


## The root of that name, or {}.
func root(name: String) -> Dictionary:
	for node in roots():
		if node["name"] == name:
			return node
	return {}


func surfaces(node: Dictionary) -> Array[Surface]:
	var found: Array[Surface] = []
	for primitive: Dictionary in document["meshes"][node["mesh"]]["primitives"]:
		var surface := Surface.new()
		var attributes: Dictionary = primitive["attributes"]
		surface.material = document["materials"][primitive["material"]]
		surface.arrays.resize(Mesh.ARRAY_MAX)
		surface.arrays[Mesh.ARRAY_VERTEX] = _read_vectors(attributes["POSITION"])
		surface.arrays[Mesh.ARRAY_NORMAL] = _read_vectors(attributes["NORMAL"])
		surface.arrays[Mesh.ARRAY_COLOR] = _read_colors(attributes["COLOR_0"])
		surface.arrays[Mesh.ARRAY_INDEX] = _read_indices(primitive["indices"])
		if attributes.has("TEXCOORD_0"):
			_read_pairs(attributes["TEXCOORD_0"], surface)
		elif surface.material["name"] == "rock":
			surface.textures = 1
		if surface.material.has("extras"):
			surface.textures |= 1 << int(surface.material["extras"]["texture"])
		found.append(surface)
	return found


## The offset of each of an accessor's items, for items of this many bytes.
func _offsets(index: int, size: int) -> PackedInt32Array:
	var accessor: Dictionary = document["accessors"][index]
	var view: Dictionary = document["bufferViews"][accessor["bufferView"]]
	var start: int = _binary_start + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
	var stride: int = view.get("byteStride", size)
	return PackedInt32Array(range(start, start + stride * int(accessor["count"]), stride))


func _read_vectors(index: int) -> PackedVector3Array:
	var values := PackedVector3Array()
	for at in _offsets(index, 12):
		values.append(Vector3(_bytes.decode_float(at), _bytes.decode_float(at + 4), _bytes.decode_float(at + 8)))
	return values


func _read_colors(index: int) -> PackedColorArray:
	var values := PackedColorArray()
	for at in _offsets(index, 4):
		values.append(Color.from_rgba8(_bytes[at], _bytes[at + 1], _bytes[at + 2], _bytes[at + 3]))
	return values


## A liquid's flow is two floats, and a shell's blend is two words.
func _read_pairs(index: int, surface: Surface) -> void:
	var values := PackedVector2Array()
	if document["accessors"][index]["componentType"] == FLOAT:
		for at in _offsets(index, 8):
			values.append(Vector2(_bytes.decode_float(at), _bytes.decode_float(at + 4)))
	else:
		var named := 0
		for at in _offsets(index, 4):
			values.append(Vector2(_bytes.decode_u16(at), _bytes.decode_u16(at + 2)))
			named |= 1 << _bytes[at] | 1 << _bytes[at + 1]
		surface.textures = named
	surface.arrays[Mesh.ARRAY_TEX_UV] = values


## Reversing the list turns every triangle clockwise.
func _read_indices(index: int) -> PackedInt32Array:
	var type: int = document["accessors"][index]["componentType"]
	var size := 1 if type == UNSIGNED_BYTE else 2 if type == UNSIGNED_SHORT else 4
	var values := _offsets(index, size)
	for at in values.size():
		var from := values[at]
		values[at] = _bytes.decode_u16(from) if size == 2 else _bytes[from] if size == 1 else _bytes.decode_u32(from)
	values.reverse()
	return values
