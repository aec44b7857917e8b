// Each tab has its own game, and all share the kept one, which a new tab opens.
import { attempt } from "./widgets.js";

const KEY = "hippo_rules.playground";
let replaceable; // the one record that this page may write over: its own, or one that was given up

export const parameter = (name) => new URLSearchParams(location.search).get(name) ?? "";

export function dropParameter(name) {
  const address = new URL(location);
  address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

export const keptGame = () => attempt(() => localStorage.getItem(KEY));
export const tabsGame = (example = "") => attempt(() => sessionStorage.getItem(KEY + example));

// The game to go on with. If another tab has played on in this tab's game, those moves count.
export function lastGame() {
  const [own, kept] = [tabsGame(), keptGame()];
  const plain = (record) => record?.replace(/^format: .*/m, ""); // One may be from an older release.
  return own && !plain(kept)?.startsWith(plain(own)) ? own : kept;
}

export const isAnothers = (record) => record && record !== replaceable;
export const allowReplacing = (record) => (replaceable = record);

export const keepGame = (record) =>
  attempt(() => {
    sessionStorage.setItem(KEY + parameter("example"), record);
    if (!parameter("example") && !isAnothers(keptGame())) {
      localStorage.setItem(KEY, record);
      replaceable = record;
    }
    return true;
  });

export const keepLanguage = (lang) => attempt(() => localStorage.setItem(`${KEY}.lang`, lang));
export const keptLanguage = () => attempt(() => localStorage.getItem(`${KEY}.lang`));

export const keepRules = (game, typed) =>
  attempt(() => localStorage.setItem(`${KEY}.rules.${game}`, JSON.stringify(typed)));
export const keptRules = (game) =>
  attempt(() => JSON.parse(localStorage.getItem(`${KEY}.rules.${game}`)));
