@tool
extends Node3D
## A navigation region for each tile, and a one-way link down each drop.

const Glb := preload("../stream/glb.gd")

## Godot takes corners in one cell of the map for one corner, and ours may be millimetres apart. This is its least.
const MERGE_SCALE := 0.01

var _regions: Dictionary[Vector4i, NavigationRegion3D] = {}
var _links: Dictionary[Vector3, NavigationLink3D] = {}
## A point on each new region that the map may not have yet.
var _probes: Dictionary[Vector4i, Vector3] = {}


func set_tile(key: Vector4i, mesh: NavigationMesh) -> void:
	if mesh.get_polygon_count() == 0:
		remove_tile(key)
		return
	var map := get_world_3d().navigation_map
	if NavigationServer3D.map_get_merge_rasterizer_cell_scale(map) > 1.01 * MERGE_SCALE:
		NavigationServer3D.map_set_merge_rasterizer_cell_scale(map, MERGE_SCALE)
	mesh.cell_size = NavigationServer3D.map_get_cell_size(map)
	mesh.cell_height = NavigationServer3D.map_get_cell_height(map)
	if _probes.has(key) or not _regions.has(key):
		_probes[key] = mesh.vertices[mesh.get_polygon(0)[0]]
	if not _regions.has(key):
		_regions[key] = NavigationRegion3D.new()
		# Tiles meet corner to corner. Joining edges that are only near would open ways through thin walls.
		_regions[key].use_edge_connections = false
		add_child(_regions[key])
	_regions[key].navigation_mesh = mesh


func remove_tile(key: Vector4i) -> void:
	if _regions.has(key):
		_regions[key].free()
	_regions.erase(key)
	_probes.erase(key)


func set_drops(passages: Array) -> void:
	var old := _links
	_links = {}
	for passage: Dictionary in passages:
		var lip := Glb.vector(passage["drop"]["lip"]) if passage.has("drop") else Vector3.INF
		if not lip.is_finite() or _links.has(lip):
			continue
		_links[lip] = old[lip] if old.has(lip) else _link(lip, Glb.vector(passage["drop"]["foot"]))
		old.erase(lip)
	for link: NavigationLink3D in old.values():
		link.free()


## Whether the map, which Godot builds on other threads, has every region. Each call looks for one more.
func is_in_map() -> bool:
	var map := get_world_3d().navigation_map
	if _probes.is_empty() or not NavigationServer3D.map_is_active(map):
		return true
	if NavigationServer3D.map_get_iteration_id(map) > 0:
		var key: Vector4i = _probes.keys()[0]
		var probe := to_global(_probes[key])
		if NavigationServer3D.map_get_closest_point(map, probe).distance_to(probe) < 0.05:
			_probes.erase(key)
	return false


func _link(lip: Vector3, foot: Vector3) -> NavigationLink3D:
	var link := NavigationLink3D.new()
	link.bidirectional = false
	link.start_position = lip
	link.end_position = foot
	add_child(link)
	return link
