@tool
extends "source.gd"
## A cave on a daemon.

const Http := preload("http.gd")

const HEADER_BYTES := 20
enum Frame { CHUNK = 1, END, ERROR }

var spec := ""
var world := ""
## A draft starts no world, and its cave expires.
var is_draft := false

var _http: Http


func _init(http: Http) -> void:
	_http = http


func open() -> Dictionary:
	var world_path := "/worlds/" + world.uri_encode()
	if world and _http.fetch(world_path):
		return _manifest(true)
	if world and (_http.status != 404 or not (spec or id)):
		return _manifest(false)
	var found := (
		_http.fetch("/caves/" + id.uri_encode())
		if id
		else _http.send(HTTPClient.METHOD_POST, "/caves?expires_in=3600" if is_draft else "/caves", spec)
	)
	if found and world and not is_draft:
		found = _http.send(HTTPClient.METHOD_PUT, world_path, JSON.stringify({"cave": _http.json().get("id")}))
		# Another player may have started the world, and dug, since it was asked for.
		found = found or (_http.status == 409 and _http.fetch(world_path))
	return _manifest(found)


func read(path: String) -> PackedByteArray:
	return _http.body if _check(_http.fetch("/" + path)) else PackedByteArray()


func chunks(keys: Array[Vector4i]) -> Dictionary[Vector4i, Glb]:
	var list := keys.map(func(key: Vector4i) -> Array: return [key.w, key.x, key.y, key.z])
	var query := "layers=shell,water,seams,pieces&extras=blend"
	return _stream(HTTPClient.METHOD_POST, query, JSON.stringify({"chunks": list}))


func placements(key: Vector4i, _file: Glb) -> Array:
	return read_json(chunk_path(key) + ".json").get("props", [])


func navigation(box: AABB, chunk_size: float) -> Array[Glb]:
	var inner := box.grow(-0.5)
	var query := "layers=nav&min=%s&max=%s" % [_text(inner.position * chunk_size), _text(inner.end * chunk_size)]
	var files: Array[Glb] = []
	files.assign(_stream(HTTPClient.METHOD_GET, query, "").values())
	return files


func graph(center: Vector3, radius: float) -> Dictionary:
	return read_json("caves/%s/graph?center=%s&radius=%.2f" % [id, _text(center), radius])


static func _text(point: Vector3) -> String:
	return "%.3f,%.3f,%.3f" % [point.x, point.y, point.z]


func _check(succeeded: bool) -> bool:
	if not succeeded and problem.is_empty():
		problem = _http.problem
	return succeeded


func _manifest(found: bool) -> Dictionary:
	var manifest := _http.json() if _check(found) else {}
	if not manifest.has("chunk_size"):
		fail("What answers at url is not a Grotto daemon.")
	return manifest


func _stream(method: HTTPClient.Method, query: String, text: String) -> Dictionary[Vector4i, Glb]:
	var files: Dictionary[Vector4i, Glb] = {}
	while _check(_http.send(method, "/caves/%s/chunks?%s" % [id, query], text)):
		if _read_frames(_http.body, files) or not _check(_http.should_retry()):
			break
	return files


## Whether the stream has its end. If not, the connection's problem says why.
func _read_frames(bytes: PackedByteArray, files: Dictionary[Vector4i, Glb]) -> bool:
	_http.problem = {"status": 0, "detail": "A stream of chunks was cut short."}
	var at := 0
	while at + HEADER_BYTES <= bytes.size():
		var end := at + HEADER_BYTES + bytes.decode_u32(at + 16)
		if end > bytes.size():
			break
		var payload := bytes.slice(at + HEADER_BYTES, end)
		if bytes[at + 1] == 1:
			payload = payload.decompress_dynamic(-1, FileAccess.COMPRESSION_GZIP)
		match bytes[at]:
			Frame.CHUNK:
				var place := bytes.slice(at + 4, at + 16).to_int32_array()
				var key := Vector4i(place[0], place[1], place[2], bytes[at + 2])
				files[key] = read_glb(payload, chunk_path(key))
			Frame.END:
				return true
			Frame.ERROR:
				_http.body = payload
				_http.problem = _http.json()
		at = end
	return false
