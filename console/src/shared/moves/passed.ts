// The questions that need not be asked on this device again. That changes nothing in the record.

import { signal } from "@preact/signals";
import { device } from "@/api";
import type { LiveMatch } from "@/match";

const changes = signal(0);

export function passed(live: LiveMatch) {
  changes.value;
  return device.recall<string[]>(`seen/confirmed/${live.name}`) ?? [];
}

export function pass(live: LiveMatch, question: string) {
  device.keep(`seen/confirmed/${live.name}`, [...passed(live), question]);
  changes.value++;
}
