// The one script of an exported page that is not compressed. It runs the player, which is.
import { embedded } from "./embedded.js";

const script = Object.assign(document.createElement("script"), { type: "module" });
script.text = await embedded("player").text();
document.head.append(script);
