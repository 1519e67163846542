// Starts the page: one store, and the views and services that follow it.

import { render } from "preact";

import init from "../generated/slidebase_web";
import wasmAddress from "../generated/slidebase_web_bg.wasm?url";
import { keepAddress, visit } from "./services/address";
import { keepOffline } from "./services/offline";
import { restorePicture } from "./services/picture";
import { SearchService } from "./services/searches";
import { keepSaved, loadSaved } from "./services/storage";
import { reduce } from "./state/reducer";
import { firstVisit } from "./state/state";
import { createStore } from "./state/store";
import { App, Splash } from "./views/App";
import { CANNOT_START } from "./words/notices";

async function start(): Promise<void> {
  const response = await fetch(wasmAddress);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });

  const store = createStore(reduce(loadSaved() ?? firstVisit(), visit()));
  const { dispatch, subscribe } = store;
  const searches = new SearchService(module, dispatch);
  subscribe((state) => searches.follow(state));
  subscribe((state) => render(<App state={state} dispatch={dispatch} />, document.body));
  keepSaved(store);
  keepAddress(store);
  document.addEventListener("visibilitychange", () => dispatch({ type: "hidden" }));
  // The page works without either.
  await Promise.allSettled([restorePicture(dispatch), keepOffline()]);
}

render(<Splash />, document.body);
start().catch(() => render(<Splash error={CANNOT_START} />, document.body));
