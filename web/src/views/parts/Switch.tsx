// A setting that is on or off.

import type { VNode } from "preact";

import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ icon, label, isOn, onChange }: Props): VNode {
  return (
    <label class="soft row switch">
      <Icon name={icon} />
      {label}
      <input type="checkbox" role="switch" checked={isOn} onChange={() => onChange(!isOn)} />
    </label>
  );
}
