@tool
extends RefCounted
## Which chunks the scene has, which it lacks, and which of them show.

const Levels := preload("levels.gd")
const Territory := preload("territory.gd")

## A chunk's look is this, or else a bit for each axis whose seam shows.
const HIDDEN := -1

enum State { FRESH, OLD_SEAMS, OLD }

## Each with its distance, the nearest first.
var wanted: Dictionary[Vector4i, float] = {}

var _states: Dictionary[Vector4i, State] = {}
var _looks: Dictionary[Vector4i, int] = {}


## Chunks that were dug come first, so that one batch replaces them together and no crack shows.
func missing() -> Array[Vector4i]:
	var dug: Array[Vector4i] = []
	var absent: Array[Vector4i] = []
	for key in wanted:
		if not _states.has(key):
			absent.append(key)
		elif _states[key] == State.OLD or (_states[key] == State.OLD_SEAMS and _looks.get(key, 0) > 0):
			dug.append(key)
	return dug + absent


func has(key: Vector4i) -> bool:
	return _states.has(key)


func receive(key: Vector4i) -> void:
	_states[key] = State.FRESH
	_looks.erase(key)


## A chunk's seams also depend on its parent.
func outdate(changed: Territory) -> void:
	for key in _states:
		if changed.overlaps(key):
			_states[key] = State.OLD
		elif _states[key] == State.FRESH and changed.overlaps(Levels.parent_of(key)):
			_states[key] = State.OLD_SEAMS


## Forgets and returns the chunks that are no longer needed. One of the wrong level stays until all that replace it
## have come, so there is never a hole.
func drop() -> Array[Vector4i]:
	var awaited := Territory.new()
	for key in wanted:
		if not _states.has(key):
			awaited.add(key)
	var dropped: Array[Vector4i] = []
	for key in _states:
		if not wanted.has(key) and not awaited.overlaps(key):
			dropped.append(key)
	for key in dropped:
		_states.erase(key)
		_looks.erase(key)
	return dropped


## The looks that differ from the last call's. What replaces a chunk is hidden until that goes, so no wall is double.
func new_looks() -> Dictionary[Vector4i, int]:
	var shown: Dictionary[Vector4i, bool] = {}
	var taken := Territory.new()
	for key in _states:
		if not wanted.has(key) and _looks.get(key, HIDDEN) != HIDDEN:
			taken.add(key)
			shown[key] = true
	for key in _states:
		if wanted.has(key) and not taken.overlaps(key):
			shown[key] = true
	var changes: Dictionary[Vector4i, int] = {}
	for key in _states:
		var look := _seams_of(key, shown) if shown.has(key) else HIDDEN
		if _looks.get(key) != look:
			_looks[key] = look
			changes[key] = look
	return changes


static func _seams_of(key: Vector4i, shown: Dictionary[Vector4i, bool]) -> int:
	var seams := 0
	for axis in 3:
		var beside := key
		beside[axis] += 1 if key[axis] & 1 else -1
		if shown.has(Levels.parent_of(beside)):
			seams |= 1 << axis
	return seams
