extends GrottoWalker
## Hunts its prey by Godot's own navigation, through new tunnels too.

signal caught

const SECONDS_A_PATH := 0.5

@export var cave: GrottoCave
@export var prey: Node3D

var _path_age := INF

@onready var _agent: NavigationAgent3D = $Agent


func _physics_process(delta: float) -> void:
	if cave.manifest.is_empty():
		return
	_path_age += delta
	if _path_age > SECONDS_A_PATH:
		_path_age = 0
		_agent.target_position = prey.global_position
	if cave.is_solid_at(global_position):
		follow(_agent)
	else:
		# Colliders reach less far than the navigation mesh. Beyond them it glides along its path.
		global_position = global_position.move_toward(_agent.get_next_path_position(), speed * delta)
	if global_position.distance_to(prey.global_position) < 1.3:
		caught.emit()
