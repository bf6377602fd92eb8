// What must run before Quarto's own scripts do.
import "./page/landing.ts";
import "./page/storage.ts";
