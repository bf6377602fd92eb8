const script = document.currentScript as HTMLScriptElement | null;
// Under `embed-resources` a script stands in the page, with a note of where it came from.
const address = script?.dataset.src ? new URL(script.dataset.src, location.href).href : script?.src;

/**
 * The folder of our scripts. It is null where Python can't run: browsers start no worker from
 * file://, and a lesson in a single file has no such folder.
 */
export const ASSETS = address?.startsWith("http") ? new URL(".", address) : null;
