// Starts the page, and shows the screen that the address names.

import { get } from "./api.js";
import { $, onPress } from "./dom.js";
import { setUpHome, showError } from "./home.js";
import { showCollection } from "./review.js";
import { mayLeave, open, screens, toHome } from "./screens.js";
import { state } from "./state.js";

async function followAddress() {
  if (!mayLeave()) return history.pushState(null, "", `#${state.draft.id}`);
  const id = encodeURIComponent(location.hash.slice(1));
  if (!id) return toHome();
  return open("Opening the maze", (signal) => get(`api/drafts/${id}`, signal)).then(
    () => state.draft || toHome(),
    (error) => {
      history.replaceState(null, "", location.pathname);
      toHome();
      showError(error.message);
    },
  );
}

const refreshCollection = () => get("api/home").then((home) => showCollection(home.collection));

for (const id of ["#to-home", "#new"]) onPress($(id), () => mayLeave() && toHome());
window.addEventListener("popstate", followAddress);

try {
  const home = await get("api/home");
  setUpHome(home);
  showCollection(home.collection);
  await followAddress();
  if (home.collection)
    screens.addEventListener("home", () => refreshCollection().catch((error) => showError(error.message)));
} catch (error) {
  toHome();
  showError(error.message);
}
