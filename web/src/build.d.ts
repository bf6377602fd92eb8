// What build.js provides.
declare module "*.css";
declare module "*.py" {
  const source: string;
  export default source;
}

/** The file name of the numpy wheel in assets/pyodide/. */
declare const NUMPY_WHEEL: string;
