@tool
extends RefCounted
## Calls that one thread leaves for another, which runs them in order.

## Once set, nothing more runs, and the threads that post here end.
var closed := false

var _calls: Array[Callable] = []
var _lock := Mutex.new()


func post(work: Callable) -> void:
	_lock.lock()
	_calls.append(work)
	_lock.unlock()


func size() -> int:
	_lock.lock()
	var count := _calls.size()
	_lock.unlock()
	return count


## Runs the oldest call. False if there is none.
func run_one() -> bool:
	_lock.lock()
	var work: Callable = Callable() if closed or _calls.is_empty() else _calls.pop_front()
	_lock.unlock()
	if work.is_null():
		return false
	work.call()
	return true


func run_all() -> void:
	while run_one():
		pass


## Sleeps, but not past the mailbox's closing.
func pause(milliseconds: int) -> void:
	var end := Time.get_ticks_msec() + milliseconds
	while not closed and Time.get_ticks_msec() < end:
		OS.delay_msec(5)
