import { Displayable } from "@gefkit/display";
import type { Cumulant } from "./cumulant.ts";

/** A member or a fit. Its θ and mean have a meaning only under the cumulant that created it. */
export abstract class BaseMember extends Displayable {
  abstract readonly theta: Float64Array | null;
  readonly #cumulant: Cumulant;

  constructor(cumulant: Cumulant) {
    super();
    this.#cumulant = cumulant;
  }

  static getOrigin(value: unknown): MemberOrigin | undefined {
    if (typeof value !== "object" || value === null || !(#cumulant in value)) return undefined;
    return { cumulant: value.#cumulant, theta: value.theta };
  }
}

/** The cumulant of a member's family, and the member's θ there: null for a limit of members. */
export interface MemberOrigin {
  readonly cumulant: Cumulant;
  readonly theta: Float64Array | null;
}

/** Undefined for anything but a member or a fit, including a plain copy of one. */
export const getMemberOrigin = BaseMember.getOrigin;
