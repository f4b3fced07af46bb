// The site's addresses, and the prepared cases that some of them have.
import { element } from "../player/dom.js";

/** @import { Address, Prepared, SiteData } from "./site.d.ts" */

/** @type {SiteData} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
/** The site's folder. It is fixed here, since a relative one would move with the address. */
const siteRoot = document.baseURI;
Object.assign(document.querySelector("base") ?? {}, { href: siteRoot });

const preferredLang = navigator.language.split("-")[0].toLowerCase();
export const browserLang = site.languages.includes(preferredLang) ? preferredLang : site.languages[0];

/** @param {string} name */
export const fileAddress = (name) => `${siteRoot}${name}?${site.version}`;

/** Has the service worker keep a copy of the site for use without a network. */
export function keepOffline() {
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

/** @param {string} query @param {Record<string, string>} changes */
export function withParams(query, changes) {
  const values = new URLSearchParams(query);
  for (const name in changes) values.set(name, changes[name]);
  return String(values);
}

/** @param {Address} address */
export function langOf({ query }) {
  const lang = new URLSearchParams(query).get("lang") ?? "";
  return Object.hasOwn(site.words, lang) ? lang : browserLang;
}

const firstPath = location.pathname;

/** What the address bar shows. @returns {Address} */
export function currentAddress() {
  if (location.pathname !== firstPath) return addressOf(location.href);
  // A lesson's own page, such as en/5.html#2, has its step after the #.
  const step = /^#\d+$/.test(location.hash) ? `&step=${location.hash.slice(1)}` : "";
  const query = location.search.slice(1);
  const namesLesson = new URLSearchParams(query).has("lesson");
  if (!site.opens || namesLesson) return { page: site.page, query };
  return { page: site.page, query: withParams(site.opens + step, Object.fromEntries(new URLSearchParams(query))) };
}

/** @param {string} href @returns {Address} */
export function addressOf(href) {
  const url = new URL(href, siteRoot);
  const page = ["lessons", "exercise"].find((name) => url.href.startsWith(siteRoot + name)) ?? "lab";
  return { page, query: url.search.slice(1) };
}

/** @param {Address} address */
export function hrefOf({ page, query }) {
  if (page === site.page) return new URL(`${firstPath}?${query}`, siteRoot).href;
  const file = location.protocol === "file:" ? "index.html" : "";
  return `${siteRoot}${page === "lab" ? "" : `${page}/`}${file}?${query}`;
}

/** @param {Address} address */
export const followsRoute = ({ query }) => new URLSearchParams(query).get("route") === "true";

/** The values that decide a link's picture, with the defaults filled in. @param {Address} address */
function valuesOf(address) {
  const ignored = new RegExp(`^(route|${site.tracking})$`);
  const values = new URLSearchParams([...new URLSearchParams(address.query)].filter(([name]) => !ignored.test(name)));
  const isBare = address.page === "lessons" && [...values.keys()].every((name) => name === "lang");
  const start = isBare ? site[followsRoute(address) ? "routeStart" : "firstStep"] : "";
  for (const [name, value] of new URLSearchParams(`${start}&${site.defaults[address.page]}&lang=${browserLang}`)) {
    if (!values.has(name)) values.set(name, value);
  }
  values.sort();
  return values;
}

/** A key that is the same however a link is written. @param {Address} address */
const keyOf = (address) => `${address.page}?${valuesOf(address)}`;

/** The number of each prepared case, by its key. */
const caseNumbers = new Map(site.prepared.map(([page, query], number) => [keyOf({ page, query }), number]));

/** @param {Address} address */
export const isPrepared = (address) => caseNumbers.has(keyOf(address));

/** The prepared case itself, or else the one that its page or its lesson's step opens on. @param {Address} address */
export function nearestPrepared(address) {
  const place = [...valuesOf(address)].filter(([name]) => ["lesson", "step"].includes(name));
  const others = [String(new URLSearchParams(place)), ""].map((query) => ({
    page: address.page,
    query: withParams(query, { lang: langOf(address) }),
  }));
  return [address, ...others].find(isPrepared) ?? address;
}

/** @param {Address} address @returns {Promise<Prepared | undefined>} undefined if its file fails to load */
export function loadPrepared(address) {
  const script = Object.assign(element("script", ""), {
    src: fileAddress(`prepared/${caseNumbers.get(keyOf(address))}.js`),
  });
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      resolve(/** @type {any} */ (script).prepared);
      script.remove();
    };
    document.head.append(script);
  });
}
