/** A binary heap that gives the item with the least `priority` first. */
export class MinHeap<Item extends { priority: number }> {
  private readonly items: Item[] = [];

  push(item: Item): void {
    const { items } = this;
    let at = items.length;
    while (at > 0 && items[(at - 1) >> 1].priority > item.priority) {
      items[at] = items[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    items[at] = item;
  }

  pop(): Item | undefined {
    const { items } = this;
    const least = items[0];
    const last = items.pop();
    if (!last || items.length === 0) return last;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].priority < items[child].priority) child++;
      if (items[child].priority >= last.priority) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return least;
  }
}
