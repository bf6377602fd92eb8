// Gather the licence texts: each npm package's own, and those of licenses/ for everything else.
import fs from "node:fs";
import path from "node:path";

const web = import.meta.dirname;

export function copyLicences(packages, folder) {
  fs.cpSync(path.join(web, "licenses"), folder, { recursive: true });
  const lock = JSON.parse(fs.readFileSync(path.join(web, "package-lock.json"), "utf8"));
  for (const [location, { dev, version, license }] of Object.entries(lock.packages)) {
    const name = location.replace("node_modules/", "");
    if (!name || dev || name.includes("esbuild")) continue;
    const stem = name.replace("@", "").replaceAll("/", "-");
    fs.appendFileSync(path.join(folder, "README.txt"), `${stem} ${version}: ${license}\n`);
    for (const file of fs.readdirSync(path.join(packages, name))) {
      if (!/^(licen[cs]e|copying|notice)/i.test(file)) continue;
      const text = fs.readFileSync(path.join(packages, name, file));
      fs.appendFileSync(path.join(folder, `${stem}.txt`), text);
    }
  }
}
