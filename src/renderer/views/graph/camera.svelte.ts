import { select, zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3';
import type { GraphLayout, Viewport } from '../../../common/graph-layout';

/** In pixels, before the first event. */
export const leftMargin = 22;
const rowHeights = { least: 30, most: 150 };
/** A trace is shown whole if it fits at `whole`. At `legible` most labels have room. */
const scales = { whole: 0.2, legible: 0.65, fitted: 1.4, most: 4 };

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The part of the graph that is in sight. Zooming stretches time only; rows keep their height, and scroll. */
export class Camera {
  width = $state(0);
  height = $state(0);
  /** How far the rows are scrolled, in pixels. Negative when they all fit, to centre them. */
  top = $state(0);

  readonly #layout: () => GraphLayout;
  /** Room after the last event, for what has yet to happen. */
  readonly #rightMargin: () => number;
  #transform = $state.raw(zoomIdentity);
  #surface: SVGSVGElement | undefined;
  readonly #behaviour = zoom<SVGSVGElement, unknown>()
    .extent(() => [
      [0, 0],
      [this.width, this.height],
    ])
    .filter((event: MouseEvent) => !event.button && !(event instanceof WheelEvent && isSideways(event)))
    .clickDistance(4)
    .constrain((transform) => this.#constrain(transform))
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      const isDrag = sourceEvent && transform.k === this.#transform.k;
      if (isDrag) this.scrollBy(this.#transform.y - transform.y);
      this.#transform = transform;
    });

  constructor(layout: () => GraphLayout, rightMargin: () => number) {
    this.#rightMargin = rightMargin;
    this.#layout = layout;
  }

  get rowHeight(): number {
    return clamp(Math.floor(this.height / this.#layout().rows.length), rowHeights.least, rowHeights.most);
  }

  get viewport(): Viewport {
    return { scale: this.#transform.k, offset: this.#transform.x, rowHeight: this.rowHeight };
  }

  /** The layout's x under a pixel. */
  xAt(pixel: number): number {
    return this.#transform.invertX(pixel);
  }

  /** An attachment: the wheel zooms, and a drag or a sideways wheel pans. */
  readonly steer = (surface: SVGSVGElement): void => {
    this.#surface = surface;
    select(surface)
      .call(this.#behaviour)
      .on('dblclick.zoom', null)
      .on('wheel.pan', (event: WheelEvent) => {
        if (!isSideways(event)) return;
        event.preventDefault();
        this.panBy(event.deltaX || event.deltaY);
      });
  };

  /** All of a short trace, and otherwise as much as can be read. */
  reset(): void {
    this.#behaviour.scaleExtent([Math.min(this.#fittedScale / 1.5, scales.whole), scales.most]);
    this.#moveTo(this.#fittedScale >= scales.whole ? this.#fittedScale : scales.legible, leftMargin);
    this.scrollBy(0);
  }

  fit(): void {
    this.#moveTo(this.#fittedScale, leftMargin);
  }

  /** Zooms out no further than it must to have both events in sight. */
  frame(first: number, last: number): void {
    const { x } = this.#layout();
    const scale = Math.min(this.#transform.k, (this.width - 4 * leftMargin) / (x[last] - x[first]));
    this.#moveTo(scale, this.width / 2 - (scale * (x[first] + x[last])) / 2);
  }

  /** Keeps an event in its place if it is in sight, and otherwise the middle. */
  zoomBy(factor: number, event: number | null): void {
    const { k, x } = this.#transform;
    const own = event === null ? -1 : x + k * this.#layout().x[event];
    const pivot = own >= 0 && own <= this.width ? own : this.width / 2;
    const scale = clamp(k * factor, ...this.#behaviour.scaleExtent());
    this.#moveTo(scale, pivot - scale * this.xAt(pivot));
  }

  panBy(pixels: number): void {
    this.#moveTo(this.#transform.k, this.#transform.x - pixels);
  }

  scrollBy(pixels: number): void {
    const overflow = this.#layout().rows.length * this.rowHeight - this.height;
    this.top = overflow < 0 ? Math.round(overflow / 2) : clamp(this.top + pixels, 0, overflow);
  }

  centreOn(x: number): void {
    this.panBy(this.#transform.applyX(x) - this.width / 2);
  }

  /** Moves as little as brings a near event into sight, and centres a far one. */
  reveal(event: number): void {
    const { x, rowOf } = this.#layout();
    const pixel = this.#transform.applyX(x[event]);
    const excess = pixel - clamp(pixel, 2 * leftMargin, this.width - this.#rightMargin());
    if (Math.abs(excess) > this.width / 2) this.centreOn(x[event]);
    else this.panBy(excess);
    const spare = Math.max(0, Math.min(this.rowHeight, (this.height - this.rowHeight) / 2));
    const rowTop = rowOf[event] * this.rowHeight;
    const rise = clamp(this.top, rowTop + this.rowHeight + spare - this.height, rowTop - spare) - this.top;
    this.scrollBy(Math.abs(rise) > this.height / 2 ? rowTop + (this.rowHeight - this.height) / 2 - this.top : rise);
  }

  get #fittedScale(): number {
    return Math.min(scales.fitted, Math.max(1, this.width - leftMargin - this.#rightMargin()) / this.#layout().width);
  }

  #moveTo(scale: number, offset: number): void {
    const transform = this.#constrain(zoomIdentity.translate(offset, 0).scale(scale));
    if (this.#surface) this.#behaviour.transform(select(this.#surface), transform);
  }

  #constrain({ k, x, y }: ZoomTransform): ZoomTransform {
    const leftmost = Math.min(leftMargin, this.width - this.#rightMargin() - k * this.#layout().width);
    return zoomIdentity.translate(clamp(x, leftmost, leftMargin), y).scale(k);
  }
}

function isSideways({ shiftKey, deltaX, deltaY }: WheelEvent): boolean {
  return shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
}
