// The way to the solver when a server sends this page. In one file, `../file/engine.js` takes its place.

export const isBuiltIn = false;

/**
 * @param {string} name
 * @param {string} body The question's fields, as JSON.
 * @param {AbortSignal} signal Aborting also stops the solver.
 * @returns {Promise<Pick<Response, "status" | "json" | "blob"> & {warnings: string[]}>}
 */
export async function send(name, body, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
  return Object.assign(response, { warnings: JSON.parse(response.headers.get("Laststone-Warnings") ?? "[]") });
}
