// What must run before Quarto's own scripts do.
import "./page/storage.ts";
