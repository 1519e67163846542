// A notice over the status, with Undo if it says that work was replaced.

import type { VNode } from "preact";

import type { Dispatch } from "../../state/actions";
import type { Notice } from "../../state/state";
import { Button } from "./Button";
import { Fitted } from "./Fitted";

export function Toast({ notice, dispatch }: { notice?: Notice; dispatch: Dispatch }): VNode {
  const work = notice?.replaced;
  return (
    <div class="toast" role="alert">
      {notice && (
        <div class={notice.isError ? "error" : undefined}>
          <Button class="dismiss" icon="close" onPress={() => dispatch({ type: "notify" })}>
            <Fitted text={notice.text} />
          </Button>
          {work && (
            <Button class="revert" onPress={() => dispatch({ type: "revert", work })}>
              Undo
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
