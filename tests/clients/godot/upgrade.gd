extends "game.gd"
## Stands in the last room while the test upgrades the world.


func play() -> void:
	cave.focus = Node3D.new()
	root.add_child(cave.focus)
	root.add_child(cave)
	await cave.opened
	var spawn: Vector3 = cave.spawns().values()[-1]
	cave.focus.position = spawn
	await cave.settled
	say("opened", cave.manifest["generator"])
	await cave.opened
	await cave.settled
	var moved := cave.focus.position.distance_to(spawn)
	say("reopened", {"id": cave.manifest["id"], "moved": moved, "depth": await depth_under(spawn)})
