import { App } from "./app.js";
import { report } from "./page/dom.js";

try {
  new App().start();
} catch (error) {
  report(error);
}
