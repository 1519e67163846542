// The earlier games, sharing, the picture and the settings.

import type { VNode } from "preact";

import { copy } from "../../services/clipboard";
import { choosePicture } from "../../services/picture";
import { toHash } from "../../state/link";
import { Button } from "../parts/Button";
import { FileButton } from "../parts/FileButton";
import type { ViewProps } from "../parts/props";
import { Switch } from "../parts/Switch";
import { Sheet } from "./Sheet";

export function MenuSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const hash = toHash(state);
  const copyLink = (): void =>
    void copy(new URL(hash ?? "", location.href).href, "The link to this board is copied.", dispatch);
  const share = (
    <Button class="main" icon="link" isDisabled={!hash} onPress={copyLink}>
      {hash ? "Copy a link to this game" : "A link needs a whole board"}
    </Button>
  );
  return (
    <Sheet {...props} title="slidebase" footer={share}>
      <div class="group">
        {state.shelf.length > 0 && (
          <Button class="soft row" icon="list" onPress={() => dispatch({ type: "open", sheet: "shelf" })}>
            Earlier games
          </Button>
        )}
        <FileButton icon="picture" onFile={(file) => choosePicture(file, dispatch)}>
          Put a picture on the tiles
        </FileButton>
        {state.picture && (
          <Button class="soft row" icon="clear" onPress={() => dispatch({ type: "picture" })}>
            Remove the picture
          </Button>
        )}
        <Switch
          icon="flag"
          label="Show the moves to go"
          isOn={state.settings.showsRemaining}
          onChange={(showsRemaining) => dispatch({ type: "set", change: { showsRemaining } })}
        />
      </div>
      <div class="group">
        <p class="tip">
          Your games and your pictures stay on this device. The page works offline, and can go on your home screen.
        </p>
        <p class="tip keys">
          The arrow keys slide a tile, or go from step to step. Page Up and Page Down change layers.
        </p>
      </div>
    </Sheet>
  );
}
