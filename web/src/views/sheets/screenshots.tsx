// Asking for a screenshot, or for the finished picture.

import type { ComponentChildren, VNode } from "preact";

import { readAgain, takeCopied, takeFile } from "../../services/screenshots";
import { withFinished } from "../../state/screenshot";
import { Button } from "../parts/Button";
import { FileButton } from "../parts/FileButton";
import type { ScreenshotProps, ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

function PictureSheet(props: ViewProps & { title: string; tip: string; children?: ComponentChildren }): VNode {
  const { state, dispatch, children, tip } = props;
  const take = (file: File): void => takeFile(file, state, dispatch);
  return (
    <Sheet {...props}>
      <div class="group">
        {children}
        <FileButton icon="picture" onFile={take}>
          Choose a picture
        </FileButton>
        <FileButton icon="camera" isCamera onFile={take}>
          Take a photograph
        </FileButton>
        <Button class="soft row" icon="paste" onPress={() => void takeCopied(state, dispatch)}>
          Paste a copied picture
        </Button>
      </div>
      <div class="group">
        <p class="tip">{tip} It never leaves this device.</p>
        <p class="tip keys">You can also drop it on the page, or paste it with the keyboard.</p>
      </div>
    </Sheet>
  );
}

export function ScreenshotSheet(props: ViewProps): VNode {
  const tip = "The page reads numbers, or puts a picture together.";
  return <PictureSheet {...props} title="Solve from a screenshot" tip={tip} />;
}

export function FinishedSheet(props: ScreenshotProps): VNode {
  const { screenshot, dispatch } = props;
  return (
    <PictureSheet {...props} title="The finished picture" tip="The page matches your pieces against it.">
      <Button
        class="soft row"
        icon="search"
        onPress={() => readAgain(withFinished(screenshot, screenshot.image), dispatch)}
      >
        Find it in my screenshot
      </Button>
    </PictureSheet>
  );
}
