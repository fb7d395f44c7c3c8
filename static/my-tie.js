// Remembers whose next tie this phone last asked for, so that scanning the code again shows it.

import { read, write } from "./offline/storage.js";

const asked = new URLSearchParams(location.search).get("me");
const last = read("my-tie");

if (asked) write("my-tie", { path: location.pathname, me: asked });
else if (last?.path === location.pathname) location.replace(`?me=${last.me}`);
