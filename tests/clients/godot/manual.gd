extends "game.gd"
## Runs the scripts of docs/engines.md, which the test has joined into one.


func play() -> void:
	cave.free()
	var script: GDScript = load("res://manual/main.gd")
	var main: Node3D = script.new()
	root.add_child(main)
	cave = main.get("cave")
	cave.url = given["cave"]["url"]
	await cave.settled
	var player: GrottoWalker = main.get("player")
	await until(player.is_on_floor)
	var start := player.position
	Input.action_press("ui_up")
	for tick in 30:
		await physics_frame
	Input.action_release("ui_up")
	var seen := {"walked": start.distance_to(player.position), "depths": [await depth_under(start)]}
	await main.call("dig", start)
	await settle()
	seen["depths"] += [await depth_under(start)]
	say("followed", seen)
