// A few options, of which one is chosen.

import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

export interface Option {
  content: ComponentChildren;
  isChosen: boolean;
  choose: () => void;
}

export function Choices({ legend, options, ...rest }: { legend: string; options: Option[]; class?: string }): VNode {
  const group = useId();
  return (
    <fieldset class={rest.class}>
      <legend>{legend}</legend>
      <div class="choices">
        {options.map(({ content, isChosen, choose }) => (
          <label class="choice">
            <input type="radio" name={group} checked={isChosen} onChange={choose} />
            {content}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
