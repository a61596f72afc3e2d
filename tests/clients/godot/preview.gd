@tool
extends Node3D
## The root of a scene that the editor opens. It waits for its cave, and says what a save would keep.


func _ready() -> void:
	var cave: GrottoCave = $Cave
	await cave.settled
	var saved := PackedScene.new()
	saved.pack(self)
	var shells := cave.find_children("shell", "", true, false).size()
	print("said previewed ", JSON.stringify({"shells": shells, "saved": saved.get_state().get_node_count()}))
	get_tree().quit()
