extends "game.gd"
## Plays the demo: a swing at the floor, and then a wait for the enemy.

const Demo := preload("res://demo/demo.gd")
const Enemy := preload("res://demo/enemy.gd")
const Player := preload("res://demo/player.gd")


func play() -> void:
	var scene: PackedScene = load("res://demo/demo.tscn")
	var demo: Demo = scene.instantiate()
	cave.free()
	cave = demo.get_node("Cave")
	cave.url = given["cave"]["url"]
	root.add_child(demo)
	var player: Player = demo.get_node("Player")
	var enemy: Enemy = demo.get_node("Enemy")
	await cave.opened
	var start := enemy.position.distance_to(player.position)
	await cave.settled
	player.camera.rotation.x = -0.5
	player.swing()
	await until(func() -> bool: return not demo.mined.is_empty())
	await enemy.caught
	say("played", {"mined": demo.mined, "start": start})
