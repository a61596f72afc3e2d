// The pictures in docs/images, each NAME.jpg. A row has:
//
//   spec     an example's name, a file, a seed, JSON text or an object
//   eye      which eye-level viewpoint, as numbered on a contact sheet. Without it, the walk's own start
//   at       instead of `eye`: "x,y,z,yaw,pitch", as in the viewer's URL
//   view     "overview" or "map", in place of the walk
//   size     [width, height]; 640 by 360 unless given
//   page     true for the whole page, with its controls
export const PICTURES = {
  cave: { spec: 7, eye: 0, size: [1200, 500] },
  viewer: { spec: "descent", view: "overview", page: true, size: [1200, 680] },
};
