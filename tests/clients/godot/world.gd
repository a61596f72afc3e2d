extends "game.gd"
## Watches the floor at the spawn while the test changes the world, and digs there during an outage.


func play() -> void:
	var events := []
	cave.focus = Node3D.new()
	cave.edited.connect(func(event: Dictionary) -> void: events.append([event["type"], event.get("meta")]))
	root.add_child(cave.focus)
	root.add_child(cave)
	await cave.settled
	var spawn := cave.focus.position
	say("opened", await depth_under(spawn))
	for change: String in ["dug", "rewound"]:
		await cave.edited
		await cave.settled
		var map := root.world_3d.navigation_map
		var on_mesh := func() -> bool: return NavigationServer3D.map_get_closest_point(map, spawn).distance_to(spawn) < 0.5
		await until(func() -> bool: return on_mesh.call() == (change == "rewound"))
		say(change, await depth_under(spawn))

	await cave.edit([{"shape": "sphere", "center": spawn, "radius": -1}])
	say("refused", problems.pop_back())
	await until(func() -> bool: return not problems.is_empty())
	say("away", problems[0])
	var report := await cave.edit([{"shape": "sphere", "center": spawn, "radius": 3}], "mine")
	await settle()
	var answers := await cave.query({"points": [spawn + 2 * Vector3.DOWN]})
	var seen := {"yield": report["yield"], "air": answers["points"][0]["air"], "depth": await depth_under(spawn)}
	say("back", seen.merged({"events": events, "id": cave.manifest["id"], "problems": problems.size()}))
	await cave.failed
	say("deleted", problems[-1])
