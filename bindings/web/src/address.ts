// Finds mordant.wasm. This file is shipped as it is, since bundlers read its comments.
type ViteMeta = ImportMeta & { env?: { DEV?: boolean; BASE_URL: string } };

/** The development server of Vite 7 and earlier moves this code to a folder "deps", and leaves the module behind. */
export async function ownAddress(): Promise<URL> {
  const beside = new URL("./mordant.wasm", import.meta.url);
  const vite = (import.meta as ViteMeta).env;
  if (!vite?.DEV || !beside.pathname.endsWith("/deps/mordant.wasm")) return beside;
  // Vite resolves this name by package.json, and answers with an address. Other bundlers would refuse a plain import.
  const question = new URL(`${vite.BASE_URL}@id/mordant/vite-wasm-url`, beside).href;
  const answer = import(/* @vite-ignore */ /* webpackIgnore: true */ question) as Promise<{ default: string }>;
  return answer.then(
    (found) => new URL(found.default, beside),
    () => beside,
  );
}
