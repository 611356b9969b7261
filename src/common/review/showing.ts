/** What the player tells its owner each time it puts a frame on screen. */
export interface Showing<Role extends string = string> {
  frame: number;
  /** The panels that a viewer can see plainly: on screen, and not blended, wiped or zoomed into. */
  visible: Role[];
  /** True while playing forward at normal speed; false when stepping, scrubbing or at another speed. */
  realTime: boolean;
  /** Frames that playback skipped just before this one. */
  dropped: number;
}
