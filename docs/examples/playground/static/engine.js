// Starts the worker, and gives a function that calls a method of session.py's Session.
export function startEngine({ archives, bytes }, onProgress, onFailure) {
  const worker = new Worker("worker.js", { type: "module" });
  let loaded = 0;
  worker.onerror = (event) => onFailure("no-worker", event.message);
  worker.onmessage = ({ data }) =>
    data.failure ? onFailure(...data.failure) : onProgress((loaded += data.loaded) / bytes);
  worker.postMessage({ archives });

  return (method, args = {}) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (resolve(data), port1.close());
      worker.postMessage([method, args], [port2]);
    });
}
