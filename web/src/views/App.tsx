// The whole page: the tabs, the screen that is on show, and over it any sheet or notice.

import type { FunctionComponent, VNode } from "preact";

import type { Screen, Sheet } from "../state/state";
import { CheckScreen } from "./CheckScreen";
import { EnterScreen } from "./EnterScreen";
import { Button } from "./parts/Button";
import type { ScreenshotProps, ViewProps } from "./parts/props";
import { Toast } from "./parts/Toast";
import { PlayScreen } from "./PlayScreen";
import { AnswerSheet } from "./sheets/AnswerSheet";
import { FixSheet } from "./sheets/FixSheet";
import { FinishedFrameSheet, FrameSheet } from "./sheets/frames";
import { ChooseGoalSheet, GoalSheet } from "./sheets/goals";
import { MenuSheet } from "./sheets/MenuSheet";
import { NewGameSheet } from "./sheets/NewGameSheet";
import { PasteSheet } from "./sheets/PasteSheet";
import { FinishedSheet, ScreenshotSheet } from "./sheets/screenshots";
import { ShelfSheet } from "./sheets/ShelfSheet";
import { SizeSheet } from "./sheets/sizes";
import { StepsSheet } from "./sheets/StepsSheet";
import { TypeSheet } from "./sheets/TypeSheet";
import { UnsolvableSheet } from "./sheets/UnsolvableSheet";
import { SolveScreen } from "./SolveScreen";

const SCREENS: Record<Screen, { label: string; View: FunctionComponent<ViewProps> }> = {
  play: { label: "Play", View: PlayScreen },
  enter: { label: "Enter", View: EnterScreen },
  solve: { label: "Solve", View: SolveScreen },
  check: { label: "Check", View: CheckScreen },
};

/** A sheet that needs a screenshot shows nothing once the entry has none, as another tab may have cleared it. */
function ofScreenshot(View: FunctionComponent<ScreenshotProps>): FunctionComponent<ViewProps> {
  return (props) => {
    const screenshot = props.state.entry?.draft.screenshot;
    return screenshot ? <View {...props} screenshot={screenshot} key={screenshot.board.key} /> : null;
  };
}

const SHEETS: Record<Sheet, FunctionComponent<ViewProps>> = {
  menu: MenuSheet,
  new: NewGameSheet,
  shelf: ShelfSheet,
  goal: GoalSheet,
  answer: AnswerSheet,
  steps: StepsSheet,
  type: TypeSheet,
  size: SizeSheet,
  chooseGoal: ChooseGoalSheet,
  paste: PasteSheet,
  unsolvable: UnsolvableSheet,
  screenshot: ScreenshotSheet,
  frame: ofScreenshot(FrameSheet),
  fix: ofScreenshot(FixSheet),
  finished: ofScreenshot(FinishedSheet),
  frameFinished: ofScreenshot(FinishedFrameSheet),
};

export function App(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { View } = SCREENS[state.screen];
  const OpenSheet = state.sheet && SHEETS[state.sheet];
  return (
    <main class="app" data-screen={state.screen}>
      <h1>slidebase</h1>
      <nav aria-label="Screens">
        <div class="tabs">
          {(Object.keys(SCREENS) as Screen[]).map((screen) => (
            <button
              type="button"
              aria-current={screen === state.screen}
              onClick={() => dispatch({ type: "show", screen })}
            >
              {SCREENS[screen].label}
            </button>
          ))}
        </div>
        <Button class="plain" icon="menu" label="Menu" onPress={() => dispatch({ type: "open", sheet: "menu" })} />
      </nav>
      <View {...props} />
      <Toast {...props} />
      {OpenSheet && <OpenSheet {...props} />}
    </main>
  );
}

/** What shows until the library has loaded, or if it cannot. */
export function Splash({ error }: { error?: string }): VNode {
  return (
    <main class="splash">
      <h1>slidebase</h1>
      <p role="alert">{error}</p>
    </main>
  );
}
