/**
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {Box & {name: string, rotated: boolean, sourceW: number, sourceH: number}} Sprite
 * @typedef {{name: string, w: number, h: number, bytes: number, url: string, sprites: Sprite[]}} PageData
 * @typedef {Box & {page: Page, sprites: Sprite[]}} Region  a place that one or more sprites share
 * @typedef {PageData & {regions: Region[], figure: HTMLElement, svg: HTMLElement}} Page
 * @typedef {{label: string, note: string, show: () => void}} Row
 */

const MOST_ROWS = 200;
const LARGEST_ROWS = 15;
const MARGIN = 16;

/** @type {(selector: string, parent?: ParentNode) => HTMLElement} */
const find = (selector, parent = document) => /** @type {HTMLElement} */ (parent.querySelector(selector));
/** @type {(boxes: {w: number, h: number}[]) => number} */
const areaOf = (boxes) => boxes.reduce((sum, box) => sum + box.w * box.h, 0);
/** @type {(boxes: Box[]) => string} */
const pathOf = (boxes) => boxes.map(({ x, y, w, h }) => `M${x} ${y}h${w}v${h}h${-w}z`).join("");
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(of: Page[]) => string} */
const wasteOf = (of) => `${(100 - (100 * areaOf(of.flatMap((page) => page.regions))) / areaOf(of)).toFixed(2)}% waste`;
/** @type {(page: Page, layer: string, boxes: Box[]) => void} */
const draw = (page, layer, boxes) => find(layer, page.svg).setAttribute("d", pathOf(boxes));

/** @type {{name: string, turn: string, pages: PageData[]}} */
const atlas = JSON.parse(find("#data").textContent ?? "");
const view = find("#pages");
const tip = find("#tip");
const pages = atlas.pages.map(addPage);
const regions = pages.flatMap((page) => page.regions);
let zoom = 1;

/** @param {PageData} data @returns {Page} */
function addPage(data) {
  const figure = find("figure", document.importNode(/** @type {HTMLTemplateElement} */ (find("#page")).content, true));
  /** @type {Page} */
  const page = { ...data, regions: [], figure, svg: find("svg", figure) };
  /** @type {Map<string, Region>} */
  const byPlace = new Map();
  for (const sprite of data.sprites) {
    const { x, y, w, h } = sprite;
    const region = byPlace.get(`${x},${y}`) ?? { x, y, w, h, page, sprites: [] };
    region.sprites.push(sprite);
    byPlace.set(`${x},${y}`, region);
  }
  page.regions = [...byPlace.values()];

  find("figcaption", figure).textContent =
    `${page.name}: ${page.w}×${page.h}, ${Math.ceil(page.bytes / 1024).toLocaleString("en")} KiB, ${wasteOf([page])}`;
  page.svg.setAttribute("viewBox", `0 0 ${page.w} ${page.h}`);
  find("image", figure).setAttribute("href", page.url);
  draw(page, ".regions", page.regions);
  draw(page, ".outlines", page.regions);
  page.svg.addEventListener("pointermove", (event) => pointAt(page, event));
  page.svg.addEventListener("pointerleave", () => (tip.hidden = true));
  view.append(figure);
  return page;
}

/** @param {Region | undefined} region */
function mark(region) {
  for (const page of pages) draw(page, ".pointed", region?.page === page ? [region] : []);
}

/** @param {Region} region */
function describe({ x, y, w, h, sprites }) {
  const mostNames = 10;
  const lines = sprites.slice(0, mostNames).map(({ name, sourceW, sourceH }) => `${name} (source ${sourceW}×${sourceH})`);
  if (sprites.length > mostNames) lines.push(`and ${sprites.length - mostNames} more`);
  return [...lines, `${w}×${h} at ${x}, ${y}${sprites[0].rotated ? `, turned ${atlas.turn}` : ""}`].join("\n");
}

/** @param {Page} page @param {PointerEvent} event */
function pointAt(page, event) {
  const corner = page.svg.getBoundingClientRect();
  const [px, py] = [(event.clientX - corner.x) / zoom, (event.clientY - corner.y) / zoom];
  const region = page.regions.find(({ x, y, w, h }) => px >= x && px < x + w && py >= y && py < y + h);
  mark(region);
  tip.hidden = !region;
  if (!region) return;
  tip.textContent = describe(region);
  tip.style.left = `${Math.max(0, Math.min(event.clientX + MARGIN, innerWidth - tip.offsetWidth))}px`;
  const below = event.clientY + MARGIN;
  tip.style.top = `${below + tip.offsetHeight < innerHeight ? below : event.clientY - MARGIN - tip.offsetHeight}px`;
}

/** What lies under the point (x, y) of the view stays there. @param {number} wanted */
function setZoom(wanted, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const top = view.getBoundingClientRect().y + y;
  const anchor = pages.find((page) => page.svg.getBoundingClientRect().bottom > top) ?? pages[pages.length - 1];
  const before = { zoom, corner: anchor.svg.getBoundingClientRect() };
  zoom = Math.min(Math.max(wanted, 1 / 64), 64);
  for (const page of pages) {
    page.svg.setAttribute("width", String(page.w * zoom));
    page.svg.setAttribute("height", String(page.h * zoom));
  }
  view.style.setProperty("--rendering", zoom >= 1 ? "pixelated" : "auto");
  find("#zoom").textContent = `${Math.round(100 * zoom)}%`;
  const [left, after, growth] = [view.getBoundingClientRect().x + x, anchor.svg.getBoundingClientRect(), zoom / before.zoom];
  view.scrollBy(after.x + (left - before.corner.x) * growth - left, after.y + (top - before.corner.y) * growth - top);
}

function zoomToFit() {
  const room = { w: view.clientWidth - 3 * MARGIN, h: view.clientHeight - 4 * MARGIN };
  setZoom(pages.reduce((least, page) => Math.min(least, room.w / page.w, room.h / page.h), 8));
  view.scrollTo(0, 0);
}

/** @param {Region} region @param {string} label @param {string} note @returns {Row} */
function rowFor(region, label, note = `${region.w}×${region.h}`) {
  const show = () => {
    mark(region);
    find(".pointed", region.page.svg).scrollIntoView({ block: "center", inline: "center" });
  };
  return { label, note, show };
}

/** @param {string} selector @param {string} title @param {Row[]} rows */
function fillList(selector, title, rows) {
  const section = find(selector);
  find("h2", section).textContent = rows.length > MOST_ROWS ? `${title} (the first ${MOST_ROWS} are listed)` : title;
  const items = rows.slice(0, MOST_ROWS).map(({ label, note, show }) => {
    const [item, button, name, small] = ["li", "button", "span", "small"].map((tag) => document.createElement(tag));
    [name.textContent, small.textContent] = [label, note];
    button.append(name, small);
    button.addEventListener("click", show);
    item.append(button);
    return item;
  });
  find("ol", section).replaceChildren(...items);
}

function search() {
  const text = /** @type {HTMLInputElement} */ (find("#search")).value.trim().toLowerCase();
  /** @type {(region: Region) => Sprite[]} */
  const matchesIn = (region) => (text ? region.sprites.filter(({ name }) => name.toLowerCase().includes(text)) : []);
  for (const page of pages) {
    const matches = page.regions.filter((region) => matchesIn(region).length > 0);
    draw(page, ".matches", matches);
    draw(page, ".veil", text ? [{ x: 0, y: 0, w: page.w, h: page.h }, ...matches] : []);
  }
  const rows = regions.flatMap((region) => matchesIn(region).map(({ name }) => rowFor(region, name)));
  find("#found").hidden = !text;
  fillList("#found", `${counted(rows.length, "sprite")} found`, rows);
}

function showFigures() {
  const spriteCount = pages.reduce((sum, page) => sum + page.sprites.length, 0);
  const duplicates = counted(spriteCount - regions.length, "duplicate");
  document.title = find("#name").textContent = atlas.name;
  find("#totals").textContent = `${counted(spriteCount, "sprite")} (${duplicates}) on ${counted(pages.length, "page")}, ${wasteOf(pages)}`;
  fillList("#page-list", "Pages", pages.map((page) => ({ label: page.name, note: wasteOf([page]), show: () => page.figure.scrollIntoView() })));

  const bySize = [...regions].sort((a, b) => b.w * b.h - a.w * a.h);
  fillList("#largest", "Largest sprites", bySize.slice(0, LARGEST_ROWS).map((region) => rowFor(region, region.sprites[0].name)));
  const shared = bySize.filter((region) => region.sprites.length > 1);
  const saved = shared.reduce((sum, region) => sum + (region.sprites.length - 1) * region.w * region.h, 0);
  fillList("#duplicates", `${duplicates}, ${counted(saved, "pixel")} saved`,
    shared.map((region) => rowFor(region, region.sprites[0].name, `×${region.sprites.length}`)));
}

find("#search").addEventListener("input", search);
find("#zoom-in").addEventListener("click", () => setZoom(2 ** (Math.floor(Math.log2(zoom)) + 1)));
find("#zoom-out").addEventListener("click", () => setZoom(2 ** (Math.ceil(Math.log2(zoom)) - 1)));
find("#zoom-fit").addEventListener("click", zoomToFit);
// A pinch on a touchpad also arrives as a wheel event with Ctrl.
view.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const corner = view.getBoundingClientRect();
  setZoom(zoom * 2 ** (-event.deltaY / 200), event.clientX - corner.x, event.clientY - corner.y);
}, { passive: false });

showFigures();
zoomToFit();
