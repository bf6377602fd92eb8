// Gather the licence texts: each npm package's own, and those of licenses/ for everything else.
import fs from "node:fs";
import path from "node:path";

const web = import.meta.dirname;

export function copyLicences(packages, folder) {
  fs.cpSync(path.join(web, "licenses"), folder, { recursive: true });
  const lock = JSON.parse(fs.readFileSync(path.join(web, "package-lock.json"), "utf8"));
  for (const [location, { dev, version, license }] of Object.entries(lock.packages)) {
    const name = location.replace("node_modules/", "");
    if (!name || dev || /esbuild|@pagefind\//.test(name)) continue;
    const stem = name.replace("@", "").replaceAll("/", "-");
    fs.appendFileSync(path.join(folder, "README.txt"), `${stem} ${version}: ${license}\n`);
    // A package's LICENSE may be a folder.
    for (const file of fs.readdirSync(path.join(packages, name), { recursive: true })) {
      const source = path.join(packages, name, file);
      if (!/^(licen[cs]e|copying|notice)/i.test(file) || !fs.statSync(source).isFile()) continue;
      fs.appendFileSync(path.join(folder, `${stem}.txt`), fs.readFileSync(source));
    }
  }
}
