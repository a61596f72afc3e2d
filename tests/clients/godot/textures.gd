extends "game.gd"
## Loads every texture of a folder, which the add-on does not do with no display.

const Folder := preload("res://addons/grotto/sources/folder.gd")
const Mailbox := preload("res://addons/grotto/stream/mailbox.gd")
const Textures := preload("res://addons/grotto/look/textures.gd")


func play() -> void:
	var source := Folder.new(cave.folder)
	var steps := Mailbox.new()
	var textures := Textures.new()
	cave.free()
	process_frame.disconnect(_rest)
	source.open()
	textures.open(source, steps)
	textures.require(-1, source, steps)
	say("loaded", {"problem": source.problem, "steps": steps.size()})
