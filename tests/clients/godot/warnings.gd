extends SceneTree
## Compiles every script with each warning an error, and says which fail.

## Off by default, and wanted too.
const STRICT: Array[String] = ["untyped_declaration", "unsafe_method_access", "unsafe_property_access"]
const WARNINGS := "debug/gdscript/warnings/"


func _initialize() -> void:
	for setting in ProjectSettings.get_property_list():
		var name: String = setting["name"]
		if name.begins_with(WARNINGS) and setting["type"] == TYPE_INT:
			if ProjectSettings.get_setting(name) == 1 or name.get_file() in STRICT:
				ProjectSettings.set_setting(name, 2)
	# Add-ons are exempt by default.
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	await ProjectSettings.settings_changed
	var failed := []
	for path in OS.get_cmdline_user_args():
		var script: GDScript = load(path)
		if script == null or (script != get_script() and script.reload(true) != OK):
			failed.append(path)
	print("said failed ", JSON.stringify(failed))
	quit()
