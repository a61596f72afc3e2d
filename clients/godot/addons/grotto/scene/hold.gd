@tool
extends RefCounted
## Keeps a body still while there is no floor for it.

var _held: PhysicsBody3D
var _mode := Node.PROCESS_MODE_INHERIT


## The focus, or the nearest body that carries it, or null.
static func body_of(focus: Node) -> PhysicsBody3D:
	while focus and focus is not PhysicsBody3D:
		focus = focus.get_parent()
	return focus


## How far a body's shapes reach below its origin.
static func depth_of(body: PhysicsBody3D) -> float:
	var lowest := 0.0
	for holder in body.get_shape_owners():
		for index in body.shape_owner_get_shape_count(holder):
			var box := body.shape_owner_get_shape(holder, index).get_debug_mesh().get_aabb()
			lowest = minf(lowest, (body.shape_owner_get_transform(holder) * box).position.y)
	return -lowest


## Holds this body and no other. Null lets go.
func hold(body: PhysicsBody3D) -> void:
	if is_instance_valid(_held) and _held != body:
		_held.process_mode = _mode
	if body and _held != body:
		_mode = body.process_mode
		body.process_mode = Node.PROCESS_MODE_DISABLED
	_held = body
