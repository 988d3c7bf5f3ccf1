/**
 * A label is a flag: a stem from its node, and text to one side of the stem. Flags fly in bands above and below each row.
 * A band keeps the stretches of x that edges, stems and earlier labels have taken, so that nothing runs through a label.
 * Nodes are served in the order given, each with the flag that is least in the way of the rest. One that finds no room
 * for its words gets only its step's number, or nothing.
 */
import { least, range, sum } from 'd3';
import { twoSidedHeight, type Curve, type Point } from '../../../common/graph-layout';

export interface LabelRequest extends Point {
  /** The best first. The last is the least that is worth showing. */
  readonly texts: readonly string[];
  /** Whether it would rather lie over an edge than be cut down to its last text. */
  readonly insists: boolean;
}

export interface Flag {
  readonly text: string;
  /** From the node to the middle of the text. */
  readonly rise: number;
  readonly pointsLeft: boolean;
  readonly coversEdge: boolean;
}

export interface LabelRoom {
  readonly width: number;
  readonly rowHeight: number;
  readonly curves: readonly Curve[];
  widthOf(text: string): number;
}

type Stretch = readonly [from: number, to: number];

export const labelHeight = 12;
/** Between a stem and its text. */
export const labelIndent = 3;
/** From a row's line to the middle of its nearest band. */
const near = 14;
const mostTiers = 4;
const labelGap = 6;

function risesIn(rowHeight: number): number[] {
  if (rowHeight < twoSidedHeight) return [-near];
  const tiers = range(mostTiers).map((tier) => near + tier * labelHeight);
  return tiers.filter((rise) => 2 * rise + labelHeight - 2 <= rowHeight).flatMap((rise) => [-rise, rise]);
}

/** The bands that the stem of a flag runs through, its own included. */
function risesUpTo(rise: number): number[] {
  return range(near, Math.abs(rise) + 1, labelHeight).map((distance) => Math.sign(rise) * distance);
}

function xAlong([a, b, c, d]: Curve, t: number): number {
  const u = 1 - t;
  return u ** 3 * a.x + 3 * u * t * (u * b.x + t * c.x) + t ** 3 * d.x;
}

/** Where a curve runs through the band around `y`. */
function crossing(curve: Curve, y: number): Stretch[] {
  const [start, , , end] = curve;
  const [top, bottom] = [-0.5, 0.5].map((side) =>
    Math.max(0, Math.min(1, (y + side * labelHeight - start.y) / (end.y - start.y))),
  );
  const xs = [xAlong(curve, top), xAlong(curve, bottom)];
  return top === bottom ? [] : [[Math.min(...xs) - 1, Math.max(...xs) + 1]];
}

function isFree(taken: readonly Stretch[], [from, to]: Stretch): boolean {
  return taken.every((other) => other[1] <= from || to <= other[0]);
}

function stemAt(x: number): Stretch {
  return [x - 2, x + 2];
}

class Bands {
  readonly #byHeight = new Map<number, { edges: Stretch[]; labels: Stretch[] }>();
  readonly #waiting: Set<LabelRequest>;

  constructor(
    requests: readonly LabelRequest[],
    private readonly room: LabelRoom,
  ) {
    this.#waiting = new Set(requests);
  }

  /** Takes the room of the flag that it gives. */
  raise(request: LabelRequest, texts: readonly string[], coversEdge: boolean): Flag | undefined {
    const { x, y } = request;
    this.#waiting.delete(request);
    const places = texts.flatMap((text, rank) => {
      const reach = labelIndent + this.room.widthOf(text);
      return risesIn(this.room.rowHeight).flatMap((rise) =>
        [false, true].map((pointsLeft) => {
          const written: Stretch = pointsLeft ? [x - reach, x - labelIndent] : [x + labelIndent, x + reach];
          const claimed: Stretch = pointsLeft ? [written[0] - labelGap, x + 1] : [x - 1, written[1] + labelGap];
          return { flag: { text, rise, pointsLeft, coversEdge }, written, claimed, rank };
        }),
      );
    });
    const best = least(
      places.filter(({ flag, written, claimed }) => this.#fits(request, flag, written, claimed)),
      ({ flag: { rise, pointsLeft }, claimed, rank }) =>
        this.#hindrance(y, rise, claimed) + 1.5 * rank + Math.abs(rise) / (2 * labelHeight) + (pointsLeft ? 0.2 : 0),
    );
    if (!best) return undefined;
    this.#band(y + best.flag.rise).labels.push(best.claimed);
    for (const rise of risesUpTo(best.flag.rise)) this.#band(y + rise).labels.push(stemAt(x));
    return best.flag;
  }

  #fits({ x, y }: Point, { rise, coversEdge }: Flag, written: Stretch, claimed: Stretch): boolean {
    const { edges, labels } = this.#band(y + rise);
    const hasStem = risesUpTo(rise).every((passed) => isFree(this.#band(y + passed).labels, stemAt(x)));
    const isInside = written[0] >= 0 && written[1] <= this.room.width;
    return isInside && hasStem && isFree(labels, claimed) && (coversEdge || isFree(edges, written));
  }

  /** A near label leaves the nodes under it only their other side, and a far one only takes some of their choice. */
  #hindrance(y: number, rise: number, [from, to]: Stretch): number {
    return sum(this.#waiting, (other) => {
      if (other.y !== y || other.x < from || other.x > to) return 0;
      if (Math.abs(rise) > near) return 0.3;
      return isFree(this.#band(y - rise).labels, stemAt(other.x)) ? 1 : 4;
    });
  }

  #band(y: number): { edges: Stretch[]; labels: Stretch[] } {
    const band = this.#byHeight.get(y) ?? {
      edges: this.room.curves.flatMap((curve) => crossing(curve, y)),
      labels: [],
    };
    this.#byHeight.set(y, band);
    return band;
  }
}

export function placeLabels(requests: readonly LabelRequest[], room: LabelRoom): (Flag | undefined)[] {
  const bands = new Bands(requests, room);
  return requests
    .map((request) => {
      const texts = request.texts.slice(0, -1);
      return bands.raise(request, texts, false) ?? (request.insists ? bands.raise(request, texts, true) : undefined);
    })
    .map((flag, index) => flag ?? bands.raise(requests[index], requests[index].texts.slice(-1), false));
}
