// The state of the moment, and those who follow it.

import type { Action, Dispatch } from "./actions";
import { reduce } from "./reducer";
import type { State } from "./state";

type Listener = (state: State, action?: Action) => void;

export interface Store {
  dispatch: Dispatch;
  /** Calls `listener` now, and after each action. */
  subscribe(listener: Listener): void;
}

export function createStore(first: State): Store {
  let state = first;
  const listeners: Listener[] = [];
  return {
    dispatch(action): void {
      state = reduce(state, action, Date.now());
      for (const listener of listeners) listener(state, action);
    },
    subscribe(listener): void {
      listeners.push(listener);
      listener(state);
    },
  };
}
