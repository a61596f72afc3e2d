extends SceneTree
## What the scripts beside this share. The argument is JSON: the cave's properties under "cave", and each script's own.
## They print what they see as lines of "said NAME JSON".

var given: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])
var cave := GrottoCave.new()
var problems: Array[Dictionary] = []


func _initialize() -> void:
	for property: String in given.get("cave", {}):
		cave.set(property, given["cave"][property])
	cave.failed.connect(problems.append)
	process_frame.connect(_rest)
	await process_frame
	await play()
	quit()


func play() -> void:
	await process_frame


func say(what: String, value: Variant) -> void:
	print("said %s %s" % [what, JSON.stringify(value)])


func until(condition: Callable) -> void:
	while not condition.call():
		await process_frame


func settle() -> void:
	await process_frame
	await until(func() -> bool: return cave.is_settled)


func vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])


## How far under a point the rock is, or null.
func depth_under(point: Vector3) -> Variant:
	await physics_frame
	var ray := PhysicsRayQueryParameters3D.create(point + Vector3.UP, point + 12 * Vector3.DOWN, 1)
	var hit := root.world_3d.direct_space_state.intersect_ray(ray)
	return point.y - hit["position"].y if hit else null


func shown(pattern: String, type: String) -> Array[Node]:
	return cave.find_children(pattern, type, true, false).filter(func(node: Node3D) -> bool: return node.is_visible_in_tree())


## Frames are not paced, so this leaves the other threads some time.
func _rest() -> void:
	OS.delay_usec(200 if cave.is_settled else 3000)
