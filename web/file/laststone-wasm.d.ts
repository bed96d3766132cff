// What wasm-bindgen makes of `bindings/wasm`, so that types can be checked without building it.

declare module "laststone-wasm" {
  /** Does nothing once the engine has started. */
  export default function start(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;

  export function ask(
    question: string,
    body: string,
    seconds: number,
    bytes: number,
  ): { status: number; media_type: string; body: Uint8Array<ArrayBuffer>; warnings: string[]; free(): void };
}
