// How the user follows an answer: from which step, how many at once, and at what pace and with what voice.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { localVoice } from "../../services/voice";
import { steppedTo } from "../../state/answers";
import { movesIn, progressOf } from "../../state/steps";
import { Button } from "../parts/Button";
import { Choices } from "../parts/Choices";
import { MiniBoard } from "../parts/MiniBoard";
import type { ViewProps } from "../parts/props";
import { Switch } from "../parts/Switch";
import { Timeline } from "../parts/Timeline";
import { Sheet } from "./Sheet";

const AT_ONCE = [1, 5, 10];
/** The milliseconds for a step. */
const PACES = [10_000, 6000, 4000, 3000, 2000, 1200, 450, 140, 30];

export function StepsSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game } = state;
  const { steps, done } = progressOf(game);
  const [settings, setSettings] = useState(state.settings);
  const hasVoice = useHasVoice();
  const [typed, setTyped] = useState(String(done + 1));
  const index = typed ? Math.min(Math.max(Number(typed) - 1, 0), steps.length) : done;
  const made = movesIn(steps, index);
  const { cells } = progressOf(steppedTo(game, made));

  const counts = AT_ONCE.map((stepsAtOnce) => ({
    content: stepsAtOnce,
    isChosen: stepsAtOnce === settings.stepsAtOnce,
    choose: (): void => setSettings({ ...settings, stepsAtOnce }),
  }));
  const use = (): void => {
    dispatch({ type: "set", change: settings });
    dispatch({ type: "jumpTo", made });
  };
  const footer = (
    <Button class="main" onPress={use}>
      Save and go on
    </Button>
  );
  return (
    <Sheet {...props} title="Steps" footer={footer}>
      <div class="jump">
        <MiniBoard {...game.puzzle} cells={cells} />
        <p class="tip">
          Step
          <input
            inputMode="numeric"
            aria-label="The step to go on from"
            value={typed}
            onKeyUp={({ key }) => key === "Enter" && use()}
            onInput={({ currentTarget }) => setTyped(currentTarget.value.replace(/\D/g, ""))}
          />
          of {steps.length}
        </p>
        <Timeline
          label="Steps done"
          length={steps.length}
          place={index}
          onChange={(index) => setTyped(String(index + 1))}
        />
      </div>
      <div class="group">
        <Choices legend="Steps at once. ×3 is a push of three tiles." options={counts} />
        <div class="fields">
          <label>
            Watch waits
            <select
              value={settings.millisecondsAMove}
              onChange={({ currentTarget }) =>
                setSettings({ ...settings, millisecondsAMove: Number(currentTarget.value) })
              }
            >
              {PACES.map((pace) => (
                <option value={pace}>{pace / 1000} seconds a step</option>
              ))}
            </select>
          </label>
        </div>
        {hasVoice ? (
          <Switch
            icon="voice"
            label="Speak the steps"
            isOn={settings.speaksSteps}
            onChange={(speaksSteps) => setSettings({ ...settings, speaksSteps })}
          />
        ) : (
          <p class="tip">To hear the steps, install an English voice on this device.</p>
        )}
      </div>
    </Sheet>
  );
}

function useHasVoice(): boolean {
  const [hasVoice, setHasVoice] = useState(localVoice() !== undefined);
  useEffect(() => {
    const look = (): void => setHasVoice(localVoice() !== undefined);
    look();
    window.speechSynthesis?.addEventListener("voiceschanged", look);
    return (): void => window.speechSynthesis?.removeEventListener("voiceschanged", look);
  }, []);
  return hasVoice;
}
