/** The three.js layers. The overview leaves out props, which would hang from a roof that it does not draw. */
export const LAYER = { rock: 0, props: 1, water: 2, graph: 3 };

/** The mask of what casts shadows and shows in water. */
export const SOLID_LAYERS = (1 << LAYER.rock) | (1 << LAYER.props);
