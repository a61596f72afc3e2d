extends "game.gd"
## For the benchmark. The focus opens a cave, and then flies to four more rooms, digging once a second. It says the
## main thread's CPU time in each frame in which the cave had not settled: all of it, physics and navigation too.

const METRES_A_FRAME := 8.0 / 60

var _milliseconds: Array[float] = []
var _last := 0
var _was_busy := false


func play() -> void:
	cave.focus = Node3D.new()
	root.add_child(cave.focus)
	root.add_child(cave)
	await cave.settled
	for room: Vector3 in cave.spawns().values().slice(1, 5):
		while cave.focus.position != room:
			cave.focus.position = cave.focus.position.move_toward(room, METRES_A_FRAME)
			if Engine.get_process_frames() % 60 == 0:
				cave.edit([{"shape": "sphere", "center": cave.focus.position, "radius": 1.5}])
			await process_frame
	await settle()
	say("frames", _milliseconds)


## Linux brings a thread's CPU time up to date when it sleeps.
func _rest() -> void:
	OS.delay_msec(14)
	var now := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_int()
	if _last and _was_busy:
		_milliseconds.append((now - _last) / 1e6)
	_last = now
	_was_busy = not cave.is_settled
