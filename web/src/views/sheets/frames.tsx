// Showing the page where the puzzle is in a screenshot, and where the finished picture is.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { readAgain } from "../../services/screenshots";
import { again, type Request } from "../../state/screenshot";
import { Button } from "../parts/Button";
import { FrameEditor } from "../parts/FrameEditor";
import type { ScreenshotProps } from "../parts/props";
import { Sheet } from "./Sheet";
import { GridFields } from "./sizes";

function ReadButton({ state, dispatch, request }: ScreenshotProps & { request: Request }): VNode {
  return (
    <Button class="main" isDisabled={state.isReadingPicture} onPress={() => readAgain(request, dispatch)}>
      Read it
    </Button>
  );
}

export function FrameSheet(props: ScreenshotProps): VNode {
  const { screenshot } = props;
  const [frame, setFrame] = useState(screenshot.frame);
  // What the user said of the cells does not hold for other cells.
  const request = again(screenshot, { frame, gap: undefined, missing: undefined });
  return (
    <Sheet {...props} title="Drag the corners to fit" isTall footer={<ReadButton {...props} request={request} />}>
      <FrameEditor image={screenshot.image} frame={frame} onChange={(corners) => setFrame({ ...frame, corners })} />
      <GridFields grid={frame} onChange={(grid) => setFrame({ ...frame, ...grid })} />
    </Sheet>
  );
}

export function FinishedFrameSheet(props: ScreenshotProps): VNode {
  const { screenshot } = props;
  const { frame, finished = screenshot.image, finishedAt = frame.corners } = screenshot;
  const [corners, setCorners] = useState(finishedAt);
  const request = again(screenshot, { finishedAt: corners });
  return (
    <Sheet {...props} title="Frame the finished picture" isTall footer={<ReadButton {...props} request={request} />}>
      <FrameEditor image={finished} frame={{ ...frame, corners }} onChange={setCorners} />
    </Sheet>
  );
}
