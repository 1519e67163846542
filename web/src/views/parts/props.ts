// What every screen and sheet is drawn from.

import type { Dispatch } from "../../state/actions";
import type { State } from "../../state/state";

export interface ViewProps {
  state: State;
  dispatch: Dispatch;
}
