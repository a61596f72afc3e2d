@tool
extends RefCounted
## A set of chunks of any levels, which knows the space that they take.

const Levels := preload("levels.gd")

const COARSEST := 4

var _members: Dictionary[Vector4i, bool] = {}
var _holders: Dictionary[Vector4i, bool] = {}


func add(key: Vector4i) -> void:
	_members[key] = true
	while key.w <= COARSEST and not _holders.has(key):
		_holders[key] = true
		key = Levels.parent_of(key)


func overlaps(key: Vector4i) -> bool:
	if _holders.has(key):
		return true
	while key.w < COARSEST:
		key = Levels.parent_of(key)
		if _members.has(key):
			return true
	return false
