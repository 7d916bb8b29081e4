// The page's end of the worker, which starts with the first run and is replaced after any failure.

export class Session {
  #worker;

  /** `listener` gets each message: loading, running, output, then one that ends the run. */
  constructor(listener) {
    this.listener = listener;
  }

  /** Check `code` against the task of that name, or with no name just run it. */
  run(code, task = "") {
    if (!this.#worker) {
      this.listener({ type: "loading" });
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }) =>
        ["unloadable", "crashed"].includes(data.type) ? this.#end(data) : this.listener(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.#end({ type: event.message ? "crashed" : "unloadable", text: event.message });
      };
    }
    this.#worker.postMessage({ code, task });
  }

  stop() {
    this.#end({ type: "stopped" });
  }

  #end(message) {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.listener(message);
  }
}
