// What the worker uses of the glue that wasm-bindgen writes for web/module/src/host.rs.
declare const wasm_bindgen: {
  (source: { module_or_path: ArrayBuffer }): Promise<unknown>;
  answer(request: string, input: Uint8Array): void;
};
