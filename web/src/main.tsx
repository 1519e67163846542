// Starts the page: one store, and the views and services that follow it.

import { render } from "preact";

import init from "../generated/slidebase_web";
import wasmAddress from "../generated/slidebase_web_bg.wasm?url";
import { keepAddress, visit } from "./services/address";
import { dropUnusedImages } from "./services/images";
import { keepOffline } from "./services/offline";
import { keepPicture } from "./services/picture";
import { hearFiles } from "./services/screenshots";
import { SearchService } from "./services/searches";
import { keepSaved, loadSaved } from "./services/storage";
import { guardTaps } from "./services/taps";
import { hearBothThumbs } from "./services/thumbs";
import { runWatch } from "./services/watch";
import { reduce } from "./state/reducer";
import { firstVisit } from "./state/state";
import { createStore } from "./state/store";
import { App, Splash } from "./views/App";
import { CANNOT_START } from "./words/notices";

async function start(): Promise<void> {
  const response = await fetch(wasmAddress);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });

  const opened = { ...(loadSaved() ?? firstVisit()), isHidden: document.hidden };
  const store = createStore(reduce(opened, visit(), Date.now()));
  const { dispatch, subscribe } = store;
  const searches = new SearchService(module, dispatch);
  guardTaps();
  hearBothThumbs();
  hearFiles(store);
  subscribe((state) => searches.follow(state));
  subscribe((state) => render(<App state={state} dispatch={dispatch} />, document.body));
  keepSaved(store);
  keepAddress(store);
  runWatch(store);
  document.addEventListener("visibilitychange", () => dispatch({ type: "visibility", isHidden: document.hidden }));
  // The page works without any of these.
  await Promise.allSettled([keepPicture(store), keepOffline(), dropUnusedImages(opened)]);
}

render(<Splash />, document.body);
start().catch(() => render(<Splash error={CANNOT_START} />, document.body));
