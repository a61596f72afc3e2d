extends GrottoWalker
## A first-person player: WASD and the mouse, Space to jump, a click to swing the pick, and Esc to free the mouse.

## The pick has hit the cave at this global point.
signal struck(point: Vector3)

const REACH := 4.0
const JUMP_SPEED := 4.5
const RADIANS_A_PIXEL := 0.0025

@onready var camera: Camera3D = $Camera


func _physics_process(_delta: float) -> void:
	if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = JUMP_SPEED
	walk(global_basis * Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)))


func _unhandled_input(event: InputEvent) -> void:
	var is_playing := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var motion := event as InputEventMouseMotion
	var click := event as InputEventMouseButton
	if event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif motion and is_playing:
		rotate_y(-RADIANS_A_PIXEL * motion.relative.x)
		camera.rotation.x = clampf(camera.rotation.x - RADIANS_A_PIXEL * motion.relative.y, -1.5, 1.5)
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		if is_playing:
			swing()


func swing() -> void:
	var ray := PhysicsRayQueryParameters3D.create(camera.global_position, camera.to_global(Vector3.FORWARD * REACH), 1)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		struck.emit(hit["position"])


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
