@tool
extends RefCounted
## The daemon's textures, as the layers of two arrays. Each is fetched when a chunk first names it.

const Mailbox := preload("../stream/mailbox.gd")
const Source := preload("../sources/source.gd")

## Rock that shows its triangles, which makes its facets sharp.
const FACETED: Array[String] = ["quartz", "amethyst"]

## For every shader; textures.gdshaderinc says what each holds. Empty until it is opened.
var uniforms := {}

var _catalog := {}
var _colors := Texture2DArray.new()
var _details := Texture2DArray.new()
var _loaded := 0


## On the streaming thread, as [method require] is.
func open(source: Source, steps: Mailbox) -> void:
	_catalog = source.read_json("caves/%s/materials.json" % source.id)
	if _catalog:
		var mean: float = _catalog["mean"]
		var color := _plain(Color(mean, mean, mean, 0.5).linear_to_srgb())
		steps.post(_allocate.bind(color, _plain(Color.from_rgba8(128, 128, 220, 0))))
		require(1 << int(_catalog["liquids"]["water"]) | 1 << int(_catalog["liquids"]["lava"]), source, steps)


## Loads the textures whose bits are set, and those that they name.
func require(numbers: int, source: Source, steps: Mailbox) -> void:
	for texture: Dictionary in _catalog.get("textures", []):
		var number: int = texture["number"]
		if (numbers & ~_loaded) >> number & 1 and not steps.closed and _load(texture, source, steps):
			_loaded |= 1 << number
			require(1 << int(texture["level"]) | 1 << _broad_of(texture), source, steps)


static func _broad_of(texture: Dictionary) -> int:
	return texture["number"] if texture["broad"] == null else texture["broad"]


func _load(texture: Dictionary, source: Source, steps: Mailbox) -> bool:
	var maps: Array[PackedByteArray] = []
	for map: String in ["color", "normal", "roughness", "height"]:
		var path := "textures/" + str(texture["images"][map]).get_file()
		if not texture["used"] and not source.has(path):
			return true # a folder leaves those out, and the layer stays plain
		var bytes := source.read(path)
		var image := Image.new()
		if bytes.is_empty() or image.load_png_from_buffer(bytes) != OK or image.get_width() != _catalog["side"]:
			source.fail("%s is not one of the cave's images." % path)
			return false
		image.convert(Image.FORMAT_RGBA8)
		maps.append(image.get_data())
	# Four maps are packed into two, which halves the shader's reads. A word holds two texels.
	var color := maps[0].to_int64_array()
	var detail := maps[1].to_int64_array()
	var roughness := maps[2].to_int64_array()
	var height := maps[3].to_int64_array()
	for at in color.size():
		color[at] = color[at] & 0xffffff_00ffffff | (height[at] & 0xff_000000ff) << 24
		detail[at] = detail[at] & 0xffff_0000ffff | (roughness[at] & 0xffff00_00ffff00) << 8
	steps.post(_colors.update_layer.bind(_image_of(color), int(texture["number"])))
	steps.post(_details.update_layer.bind(_image_of(detail), int(texture["number"])))
	return true


func _image_of(words: PackedInt64Array) -> Image:
	var side: int = _catalog["side"]
	var image := Image.create_from_data(side, side, false, Image.FORMAT_RGBA8, words.to_byte_array())
	image.generate_mipmaps()
	return image


func _plain(color: Color) -> Image:
	var image := Image.create_empty(_catalog["side"], _catalog["side"], true, Image.FORMAT_RGBA8)
	image.fill(color)
	return image


func _allocate(plain_color: Image, plain_detail: Image) -> void:
	var colors: Array[Image] = []
	var details: Array[Image] = []
	var layouts := PackedVector4Array()
	var finishes := PackedVector4Array()
	var glows := PackedVector4Array()
	for texture: Dictionary in _catalog["textures"]:
		var wet: Dictionary = texture["wet"]
		var emission: Array = texture["emission"]
		colors.append(plain_color)
		details.append(plain_detail)
		layouts.append(Vector4(1 / texture["size"], _broad_of(texture), texture["level"], 0))
		finishes.append(Vector4(wet["shade"], wet["roughness"], texture["metallic"], texture["bleach"]))
		glows.append(Vector4(emission[0], emission[1], emission[2], float(texture["name"] in FACETED)))
	_colors.create_from_images(colors)
	_details.create_from_images(details)
	uniforms = {
		"color_maps": _colors,
		"detail_maps": _details,
		"layouts": layouts,
		"finishes": finishes,
		"glows": glows,
		"mean_color": _catalog["mean"],
		"water_texture": int(_catalog["liquids"]["water"]),
		"lava_texture": int(_catalog["liquids"]["lava"]),
	}
