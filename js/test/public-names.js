// Prints all that users may rely on, a name to a line.

import * as rules from "kozyr";
import * as search from "kozyr/search";

function* members(prototype) {
  for (let level = prototype; level && !(level.constructor.name in globalThis); ) {
    yield* Object.getOwnPropertyNames(level);
    level = Object.getPrototypeOf(level);
  }
}

for (const [name, value] of Object.entries({ ...rules, ...search })) {
  const own =
    name.endsWith("Rules") && name !== "parseRules" && name !== "Rules"
      ? Object.keys(new value())
      : [];
  const names = [...new Set([...own, ...members(value.prototype)])].sort();
  console.log(name);
  for (const member of names.filter((key) => !/^(_|constructor$)/.test(key)))
    console.log(`${name}.${member}`);
}
