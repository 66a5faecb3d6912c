import { type Signal, signal } from "@preact/signals";
import { Component } from "preact";

// Signals would skip a child whose props are the same. But the fight's HUD reads plain objects, and relies on its parent.
Component.prototype.shouldComponentUpdate = () => true;

const unpublished = new Set<Signal<number>>();

/**
 * Makes each field of an object a signal, so that a component that reads one renders again when it is assigned. A change
 * inside a field's value is not seen: assign a new value. The `throttled` fields may change in every frame. They always
 * read true, but components hear of a change only at `publishThrottled`.
 */
export function observe<Target extends object>(target: Target, ...throttled: (keyof Target)[]): Target {
  const published = signal(0);
  for (const name of Object.keys(target) as (keyof Target)[]) {
    const field = signal(target[name]);
    const isThrottled = throttled.includes(name);
    Object.defineProperty(target, name, {
      get() {
        if (!isThrottled) return field.value;
        // Reading a signal subscribes to it.
        void published.value;
        return field.peek();
      },
      set(value) {
        if (isThrottled && value !== field.peek()) unpublished.add(published);
        field.value = value;
      },
    });
  }
  return target;
}

/** Says whether any throttled field had changed. */
export function publishThrottled(): boolean {
  const changed = [...unpublished];
  unpublished.clear();
  for (const published of changed) published.value++;
  return changed.length > 0;
}
