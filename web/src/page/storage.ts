/** Where storage is blocked, Quarto's theme switch would stop halfway, on unreadable colours. */

try {
  localStorage.getItem("");
} catch (refusal) {
  const kept = new Map<string, string>();
  const value = {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem(key: string, text: string) {
      // A lab must still learn that it can't save a student's work.
      if (!key.startsWith("quarto")) throw refusal;
      kept.set(key, text);
    },
  };
  Object.defineProperty(window, "localStorage", { value });
}
