// Saving a picture, in the theme that is on the screen.

import { makeButton } from "./dom.js";
import { isDark, say } from "./look.js";

const PNG_SCALE = 2;

/**
 * @param {string} file
 * @returns {Blob}
 */
function toSvg(file) {
  const themed = file.replace("@media (prefers-color-scheme: dark) {\n", isDark() ? "@media all {\n" : "@media not all {\n");
  return new Blob([themed], { type: "image/svg+xml" });
}

/**
 * @param {string} file
 * @returns {Promise<Blob>}
 */
async function toPng(file) {
  const image = new Image();
  image.src = URL.createObjectURL(toSvg(file));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/**
 * @param {string} name
 * @param {Blob} content
 * @returns {void}
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} name
 * @param {string} ending
 * @param {string} file
 * @returns {HTMLElement}
 */
export function downloadButton(name, ending, file) {
  const kind = ending.toUpperCase();
  const button = makeButton(`↓ ${kind}`, ending);
  button.ariaLabel = say(`Download as ${kind}`, `${kind}로 내려받기`);
  button.addEventListener("click", async () => {
    download(`${name}.${ending}`, ending === "png" ? await toPng(file) : toSvg(file));
  });
  return button;
}
