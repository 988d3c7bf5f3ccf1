const done = -1;
const nodesBetweenPauses = 256;

/**
 * The strongly connected components that have a cycle, by Tarjan's algorithm without recursion. `pushSuccessors` appends
 * a node's successors to a list. Now and then it yields null, so that its caller can pause.
 *
 * With `onlyBottom` it yields those that no edge leaves, if they hold a root. Whatever leads to a node that is done with
 * is in none of them, so most nodes are never visited.
 */
export function* cyclicComponents(
  size: number,
  pushSuccessors: (node: number, list: number[]) => void,
  roots: Iterable<number>,
  onlyBottom: boolean,
): Generator<readonly number[] | null> {
  /** By node: 0 until it is visited, then its height on `open`, and at last `done`. */
  const heights = new Int32Array(size);
  const open: number[] = [];
  const edges: number[] = [];
  /** For each node on the path: the node, the lowest height that it reaches, where its edges start, and 1 if it loops. */
  const path: number[] = [];
  let visited = 0;
  const close = (from: number): number[] => {
    const nodes = open.splice(from);
    for (const node of nodes) heights[node] = done;
    return nodes;
  };
  const abandon = (): void => {
    close(0);
    path.length = edges.length = 0;
  };
  const enter = (node: number): void => {
    const first = edges.length;
    heights[node] = open.push(node);
    path.push(node, heights[node], first, 0);
    pushSuccessors(node, edges);
    for (let i = first; onlyBottom && i < edges.length; i++) if (heights[edges[i]] === done) abandon();
  };
  for (const root of roots) {
    if (heights[root] !== 0) continue;
    if (++visited % nodesBetweenPauses === 0) yield null;
    enter(root);
    while (path.length > 0) {
      const top = path.length - 4;
      if (edges.length > path[top + 2]) {
        const next = edges.pop()!;
        if (heights[next] === 0) {
          enter(next);
          if (++visited % nodesBetweenPauses === 0) yield null;
        } else if (heights[next] !== done) {
          path[top + 1] = Math.min(path[top + 1], heights[next]);
          path[top + 3] = 1;
        }
        continue;
      }
      const [node, low, loops] = [path[top], path[top + 1], path[top + 3]];
      path.length = top;
      if (low < heights[node]) {
        path[top - 3] = Math.min(path[top - 3], low);
        path[top - 1] = 1;
        continue;
      }
      const nodes = close(low - 1);
      if (onlyBottom) abandon();
      if (loops) yield nodes;
    }
  }
}
