// Runs Python beside the page, so that the page stays alive while it loads and while bots think.
import { loadPyodide } from "./engine/pyodide.js";

function fail(error, cause = "failed") {
  console.error(error);
  postMessage({ failure: [cause, `${error.message ?? error}`.trim().split("\n").at(-1)] });
}

// Pyodide fetches its own files and reports neither progress nor failure, so count them here.
const plainFetch = fetch;
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(
    (error) => (fail(error), Promise.reject(error)),
  );
  const type = response.headers.get("Content-Type");
  if (!response.ok) fail(`${response.url}: ${response.status}`);
  else if (response.url.endsWith(".wasm") && type !== "application/wasm")
    fail(`${response.url}: ${type}`, "wrong-type");
  const counter = new WritableStream({ write: (chunk) => postMessage({ loaded: chunk.length }) });
  response.clone().body.pipeTo(counter).catch(fail);
  return response;
};

async function boot(archives) {
  const download = async (name) =>
    (await fetch(`engine/${name}`, { cache: "no-cache" })).arrayBuffer();
  // Left to itself, Pyodide would import a .mjs file, which many hosts do not send as a script.
  const runtime = import("./engine/pyodide.asm.js");
  const createPyodideModule = async (settings) => (await runtime).default(settings);
  const [python, ...contents] = await Promise.all([
    loadPyodide({ createPyodideModule }),
    ...archives.map(download),
  ]);
  for (const content of contents) python.unpackArchive(content, "zip"); // A wheel is a zip file.
  return python.runPython("from session import Session; Session().handle");
}

let booted;
onmessage = async ({ data, ports: [port] }) => {
  if (data.archives) return void (booted = boot(data.archives)).catch(fail);
  try {
    port.postMessage(JSON.parse((await booted)(JSON.stringify(data))));
  } catch (error) {
    fail(error);
    port.postMessage({});
  }
};
