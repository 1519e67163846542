// A notice over the status. An open sheet shows the notice itself.

import type { VNode } from "preact";

import { Button } from "./Button";
import { Fitted } from "./Fitted";
import type { ViewProps } from "./props";
import { RevertButton } from "./RevertButton";

export function Toast(props: ViewProps): VNode {
  const { notice, sheet } = props.state;
  return (
    <div class="toast" role="alert">
      {notice && !sheet && (
        <div class={notice.isError ? "error" : undefined}>
          <Button class="dismiss" icon="close" onPress={() => props.dispatch({ type: "notify" })}>
            <Fitted text={notice.text} />
          </Button>
          <RevertButton {...props} />
        </div>
      )}
    </div>
  );
}
