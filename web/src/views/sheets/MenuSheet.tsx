// Sharing, the picture and the settings.

import type { VNode } from "preact";

import { copy } from "../../services/clipboard";
import { choosePicture, removePicture } from "../../services/picture";
import { toHash } from "../../state/link";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

export function MenuSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { showsRemaining } = state.settings;
  const link = new URL(toHash(state), location.href).href;
  const takeFile = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) void choosePicture(file, dispatch);
    // So that the same file can be chosen again.
    input.value = "";
  };
  const share = (
    <Button class="main" icon="link" onPress={() => void copy(link, "The link to this game is copied.", dispatch)}>
      Copy a link to this game
    </Button>
  );
  return (
    <Sheet {...props} title="slidebase" footer={share}>
      <div class="group">
        <label class="soft row">
          <Icon name="picture" />
          {state.isReadingPicture ? "Reading the picture…" : "Put a picture on the tiles"}
          <input type="file" accept="image/*" onChange={({ currentTarget }) => takeFile(currentTarget)} />
        </label>
        {state.picture && (
          <Button class="soft row" icon="clear" onPress={() => void removePicture(dispatch)}>
            Remove the picture
          </Button>
        )}
        <label class="soft row switch">
          <Icon name="flag" />
          Show the moves to go
          <input
            type="checkbox"
            role="switch"
            checked={showsRemaining}
            onChange={() => dispatch({ type: "set", change: { showsRemaining: !showsRemaining } })}
          />
        </label>
      </div>
      <div class="group">
        <p class="tip">
          Your games and your picture stay on this device. The page works offline, and can go on your home screen.
        </p>
        <p class="tip keys">The arrow keys slide a tile, or step through moves. Page Up and Page Down change layers.</p>
      </div>
    </Sheet>
  );
}
