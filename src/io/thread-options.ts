/** Tinypool's options for one thread that runs the module `name`, which lies beside the module at `url`. */
export function threadOptions(name: string, url: string) {
  const isSource = url.endsWith(".ts");
  // Threads do not inherit the loader that runs a checkout's TypeScript.
  const execArgv = isSource
    ? ["--import", `data:text/javascript,import { register } from "${import.meta.resolve("tsx/esm/api")}"; register();`]
    : [];
  return { filename: new URL(`${name}.${isSource ? "ts" : "js"}`, url).href, minThreads: 1, maxThreads: 1, execArgv };
}
