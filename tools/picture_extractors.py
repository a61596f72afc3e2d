"""Remakes docs/images/extractors.jpg: one corner of one cave by each extractor.

    ./run build && blender -b --factory-startup -noaudio --python-exit-code 1 -P tools/picture_extractors.py
"""

import json
import subprocess
import tempfile
from pathlib import Path

import bpy  # type: ignore[import]
import mathutils  # type: ignore[import]

ROOT = Path(__file__).resolve().parent.parent
EXTRACTORS = ("mc33", "surface_nets", "dual_contouring")
WIDTH, HEIGHT = 440, 400
EYE, TARGET, LAMP = (-3.0, 0.5, 2.0), (12.0, 0.0, -1.0), (1.0, 2.0, -3.5)
SPEC = {
    "seed": 7,
    "pois": [{"name": "hall", "position": [0, 0, 0], "radius": 13, "height": 12}],
    "automata": False,
    "shapes": [
        {"op": "dig", "shape": "box", "center": [15.1, -1.9, -4.1], "size": [16, 4.7, 4.1]},
        {"op": "fill", "shape": "box", "center": [8.1, -4.2, 2.3], "size": [2.9, 5, 2.9], "rotation": [0, 35, 0]},
    ],
}


def z_up(point: tuple[float, float, float]) -> "mathutils.Vector":
    return mathutils.Vector((point[0], -point[2], point[1]))


def set_stage() -> None:
    """One lamp and no bounces, so that a few samples leave no noise."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 16
    scene.cycles.max_bounces = 0
    scene.cycles.use_denoising = False
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    heading = (z_up(TARGET) - z_up(EYE)).to_track_quat("-Z", "Y")
    bpy.ops.object.camera_add(location=z_up(EYE), rotation=heading.to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.lens = 34
    for place, watts in ((LAMP, 2600), (EYE, 700)):
        bpy.ops.object.light_add(type="POINT", location=z_up(place))
        bpy.context.object.data.energy = watts
        bpy.context.object.data.cycles.cast_shadow = False


def render(extractor: str, folder: Path) -> list[float]:
    """RGBA pixels, row by row."""
    spec, mesh, picture = (folder / (extractor + suffix) for suffix in (".json", ".glb", ".png"))
    spec.write_text(json.dumps({**SPEC, "extractor": extractor}))
    subprocess.run([str(ROOT / "build/grotto"), "build", str(spec), "-o", str(mesh)], check=True)
    set_stage()
    bpy.ops.import_scene.gltf(filepath=str(mesh), import_shading="SMOOTH")
    bpy.context.scene.render.filepath = str(picture)
    bpy.ops.render.render(write_still=True)
    return list(bpy.data.images.load(str(picture)).pixels)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        panels = [render(extractor, Path(folder)) for extractor in EXTRACTORS]
    row = 4 * WIDTH
    sheet = bpy.data.images.new("sheet", WIDTH * len(panels), HEIGHT)
    sheet.pixels = [value for y in range(HEIGHT) for panel in panels for value in panel[y * row:(y + 1) * row]]
    sheet.filepath_raw = str(ROOT / "docs/images/extractors.jpg")
    sheet.file_format = "JPEG"
    sheet.save()


main()
