// A field for a board or for moves, which a phone must not correct.

import type { VNode } from "preact";

interface Props {
  label: string;
  text: string;
  example: string;
  onInput: (text: string) => void;
}

export function TextArea({ label, text, example, onInput }: Props): VNode {
  return (
    <label class="text">
      {label}
      <textarea
        autofocus
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        placeholder={example}
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </label>
  );
}
