class_name GrottoWalker
extends CharacterBody3D
## A body that goes wherever a cave's default agent can. CharacterBody3D alone does not climb steps.
##
## Its origin is at its feet. It gets a capsule unless it has a shape.

## In metres a second.
@export var speed := 4.0
## The highest ledge that it climbs, in metres. Keep it a little over the spec's agent.step.
@export var step_height := 0.5


func _init() -> void:
	floor_max_angle = deg_to_rad(55)
	floor_snap_length = 0.5
	floor_constant_speed = true


func _ready() -> void:
	if get_shape_owners().is_empty():
		var capsule := CapsuleShape3D.new()
		capsule.radius = 0.3
		capsule.height = 1.7
		var holder := CollisionShape3D.new()
		holder.shape = capsule
		holder.position.y = capsule.height / 2
		add_child(holder)


## Moves for one physics tick, along the level part of a direction. Zero stands still, as does a body that is held.
func walk(direction: Vector3) -> void:
	if not can_process():
		return
	var delta := get_physics_process_delta_time()
	var heading := Vector3(direction.x, 0, direction.z).normalized()
	var start := global_position
	var was_standing := is_on_floor()
	velocity = heading * speed + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()
	if heading and was_standing and (global_position - start).dot(heading) < 0.3 * speed * delta:
		# A wall may rise beside the step, so it also tries a little to each side.
		for turn: float in [0.0, 0.5, -0.5]:
			if _step_up(heading.rotated(Vector3.UP, turn)):
				break


## Follows an agent's path for one physics tick.
func follow(agent: NavigationAgent3D) -> void:
	var next := agent.get_next_path_position()
	walk(Vector3.ZERO if agent.is_navigation_finished() else next - global_position)


## Up, ahead and down again, by the shortest stride that ends on a floor. False if none does.
func _step_up(heading: Vector3) -> bool:
	var hit := KinematicCollision3D.new()
	# It leans back as it rises, so that it does not graze what it stands against.
	var rise := Vector3.UP * step_height - heading * 0.05
	if test_move(global_transform, rise, hit):
		rise = hit.get_travel()
	var raised := global_transform.translated(rise)
	for stride: float in [0.15, 0.25, 0.4, 0.55]:
		if test_move(raised, heading * stride):
			break
		var ahead := raised.translated(heading * stride)
		if not test_move(ahead, Vector3.DOWN * rise.y, hit) or hit.get_angle() <= floor_max_angle:
			global_position = ahead.origin + hit.get_travel()
			velocity.y = 0
			apply_floor_snap()
			return true
	return false
