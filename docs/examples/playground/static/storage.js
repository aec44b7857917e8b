// Each tab keeps its own game. A new tab gets the last one played, which no example replaces.
const KEY = "hippo_rules.playground";

export const exampleId = () => new URLSearchParams(location.search).get("example") ?? "";

// A browser may be set to refuse storage. The game then still plays, and can be downloaded.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const keepGame = (record) =>
  attempt(() => {
    sessionStorage.setItem(KEY + exampleId(), record);
    if (!exampleId()) localStorage.setItem(KEY, record);
    return true;
  });

export const keptGame = () =>
  attempt(
    () => sessionStorage.getItem(KEY + exampleId()) ?? localStorage.getItem(KEY + exampleId()),
  );

export const keepLanguage = (lang) => attempt(() => localStorage.setItem(`${KEY}.lang`, lang));
export const keptLanguage = () => attempt(() => localStorage.getItem(`${KEY}.lang`));
