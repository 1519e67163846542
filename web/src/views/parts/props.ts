// What every screen and sheet is drawn from.

import type { Dispatch } from "../../state/actions";
import type { Screenshot } from "../../state/screenshot";
import type { State } from "../../state/state";

export interface ViewProps {
  state: State;
  dispatch: Dispatch;
}

/** For a view of the screenshot that the entry has. */
export interface ScreenshotProps extends ViewProps {
  screenshot: Screenshot;
}
