// The pictures in docs/images, each NAME.jpg. A row has:
//
//   spec     an example's name, a file, a seed, JSON text or an object
//   eye      which eye-level viewpoint, as numbered on a contact sheet. "richest" is the one with
//            the most props in sight, in the `room` of that name if one is given.
//            A form or a kind of event, such as "chimney", is the first of that kind.
//            Without it, the walk's own start
//   wall     true to go from that eye to a metre from the wall on its right
//   at       instead of `eye`: "x,y,z,yaw,pitch", as in the viewer's URL
//   view     "overview" or "map", in place of the walk
//   size     [width, height]; 640 by 360 unless given
//   page     true for the whole page, with its controls
//   select   with `page` and the overview: the room to select
//   engine   in place of the viewer: "godot" or "godot-forward" for the add-on in the Compatibility or Forward+
//            renderer, or "blender" for the textured GLB. It needs `eye` or `at`
//   panels   rows to lay side by side, each of which takes what it lacks from this one. Each may have a `label`
//   columns  how many panels are side by side; all unless given

const CUT_CORNER = {
  seed: 7,
  pois: [{ name: "hall", position: [0, 0, 0], radius: 13, height: 12 }],
  automata: false,
  dressing: false,
  shapes: [
    { op: "dig", shape: "box", center: [15.1, -1.9, -4.1], size: [16, 4.7, 4.1] },
    { op: "fill", shape: "box", center: [8.1, -4.2, 2.3], size: [2.9, 5, 2.9], rotation: [0, 35, 0] },
  ],
};

// Upright strata, so that one wall shows them side by side.
const SAMPLER = {
  seed: 7,
  pois: [{ name: "hall", position: [0, 0, 0], radius: 4, form: "hall" }],
  dressing: false,
  water: false,
  geology: {
    dip: 90,
    dip_direction: 0,
    fold: 0,
    stains: 0,
    veins: { amount: 0 },
    strata: ["basalt", "shale", "sandstone", "calcite", "limestone", "ice", "gold", "amethyst"].map((material) => ({
      material,
      thickness: 1.5,
      affinity: 0,
    })),
  },
  voxel_size: 0.25,
  shapes: [{ op: "dig", shape: "box", center: [0, 0, -5], size: [18, 6, 8] }],
};

const EVENTS = ["squeeze", "chimney", "step", "boulders", "false_floor"];

const FORM_SEEDS = { pit: 7, chasm: 43350, breakdown: 807365, terraces: 46001, pillars: 943329, gallery: 7 };

const BIOME_VIEWS = {
  limestone: { spec: "biomes", eye: "richest", room: "hall" },
  sandstone: { spec: "biomes", eye: "richest", room: "narrows" },
  lava: { spec: { seed: 5, biomes: ["lava"] }, eye: 1 },
  ice: { spec: 46001, eye: "lake" },
  crystal: { spec: 743712, at: "41,-42.6,-77.5,-129.1,7.2" },
  fungal: { spec: 684966, at: "-67.4,-36.6,41.3,22.2,7.5" },
};

const ENGINES = [
  { label: "The viewer" },
  { label: "Godot, Compatibility", engine: "godot" },
  { label: "Godot, Forward+", engine: "godot-forward" },
  { label: "The textured GLB in Blender", engine: "blender" },
];

export const PICTURES = {
  engines: {
    spec: 7,
    eye: 15,
    size: [360, 240],
    columns: ENGINES.length,
    panels: [false, true].flatMap((wall) => ENGINES.map((panel) => ({ ...panel, wall }))),
  },
  textures: { spec: SAMPLER, at: "0,0,-6,0,0", size: [1200, 400] },
  dressing: { spec: { seed: 7, landforms: 0 }, eye: "richest", size: [900, 400] },
  landforms: {
    size: [400, 280],
    columns: 3,
    panels: Object.entries(FORM_SEEDS).map(([eye, spec]) => ({ spec, eye, label: `${eye}, seed ${spec}` })),
  },
  solids: {
    size: [400, 300],
    panels: [
      { spec: "statue", at: "-6,-18.2,5,-70,14" },
      { spec: "talus", at: "-7,-18.5,1,-80,12" },
      { spec: "catacomb", at: "34,-18.4,0.4,-62,8" },
      { spec: "metaball", at: "47.2,-24.1,6.4,-60,8" },
    ],
  },
  cave: { spec: 7, eye: "lake", engine: "godot", size: [1200, 500] },
  viewer: { spec: "vault", view: "overview", page: true, select: "landing", size: [1200, 680] },
  map: { spec: "vault", view: "map", size: [1000, 1100] },
  lsystem: { spec: "lsystem", view: "map", size: [600, 720] },
  karst: { spec: "karst", view: "map", size: [600, 720] },
  erosion: { spec: "erosion", view: "map", size: [600, 680] },
  dla: { spec: "dla", view: "map", size: [600, 720] },
  tiles: { spec: "map", view: "map", size: [600, 680] },
  rooms: { spec: "rooms", view: "map", size: [600, 440] },
  cells: { spec: "cells", eye: 0, size: [900, 400] },
  faults: { spec: "faults", at: "-3.1,-29.9,-9.1,-161.5,16.5", size: [900, 400] },
  passages: {
    spec: {
      seed: 3,
      pois: [
        { name: "a", position: [0, 0, 0], radius: 5 },
        { name: "b", position: [140, -12, 0], radius: 5 },
      ],
      links: [{ from: "a", to: "b", events: EVENTS }],
    },
    size: [400, 280],
    columns: 3,
    panels: [...EVENTS, "window"].map((eye) => ({
      eye,
      label: eye,
      ...(["squeeze", "window"].includes(eye) && { spec: 894786 }),
    })),
  },
  biomes: {
    size: [400, 280],
    columns: 3,
    panels: Object.entries(BIOME_VIEWS).map(([label, view]) => ({ label, ...view })),
  },
  flooded: { spec: "flooded", eye: 1 },
  waters: {
    spec: "waters",
    size: [480, 320],
    panels: [{ eye: "terraces" }, { eye: "lake" }, { eye: "step" }],
  },
  ores: { spec: "ores", eye: 0, size: [900, 400] },
  noise: { spec: "noise", eye: 1, size: [560, 315] },
  grammar: { spec: "grammar", size: [480, 315], panels: [{ view: "overview" }, { eye: 0 }] },
  dissolution: {
    spec: "dissolution",
    size: [440, 330],
    panels: [{ view: "overview" }, { at: "12.5,-16.3,65.4,-93,16" }, { at: "42.6,-11.8,44.5,-58.5,5" }],
  },
  shapes: { spec: "shapes", at: "-9,-17,2,-90,12", size: [560, 315] },
  terrain: { spec: "terrain", size: [480, 315], panels: [{ view: "overview" }, { at: "17,2.2,-33.8,-126,-8" }] },
  ridge: { spec: "ridge", size: [480, 315], panels: [{ at: "-45,7,22,-54,6" }, { at: "8,6.5,24,-22,9" }] },
  mountain: { spec: "mountain", size: [720, 360], at: "20,62,112,10,-22" },
  seabed: { spec: "seabed", size: [720, 360], at: "38,-8,44.5,-116,-33" },
  doorway: { spec: "doorway", view: "overview", size: [560, 315] },
  extractors: {
    at: "2,-0.5,0,-90,-8",
    size: [400, 320],
    panels: ["mc33", "surface_nets", "dual_contouring"].map((extractor) => ({ spec: { ...CUT_CORNER, extractor } })),
  },
};
