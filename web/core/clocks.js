import { call } from "./api.js";

/** A city's clocks from now on, by the server's rules. They turn what someone types into an instant, and back. */
export class Clocks {
  /** @param {api.ClockChanges} reply */
  constructor({ utcOffsetSeconds = 0, clockChanges = [] }) {
    this.firstOffset = utcOffsetSeconds * 1000;
    /** @type {LocalTime[]} Each has the offset that holds from then on. */
    this.changes = clockChanges.map((change) => ({
      instant: Date.parse(change.changesAt),
      offset: (change.utcOffsetSeconds ?? 0) * 1000,
    }));
  }

  /**
   * @param {number} instant
   * @returns {LocalTime}
   */
  at(instant) {
    const latest = this.changes.filter((change) => change.instant <= instant).at(-1);
    return { instant, offset: latest?.offset ?? this.firstOffset };
  }

  now() {
    return this.at(Date.now());
  }

  /**
   * When the clocks show `wall`. As on the server, a time that a change skips moves forward by the gap, and one that
   * it repeats takes the first. Both follow from keeping the old offset until the doubtful readings are over.
   * @param {string} wall "2030-07-01T19:00"
   */
  instantOf(wall) {
    const reading = Date.parse(`${wall}Z`);
    let offset = this.firstOffset;
    for (const change of this.changes) {
      const firstSureReading = change.instant + Math.max(offset, change.offset);
      if (reading < firstSureReading) break;
      offset = change.offset;
    }
    return reading - offset;
  }
}

/**
 * It asks each time, since a tab can stay open through a change of the rules.
 * @param {number} cityId
 */
export const loadClocks = async (cityId) => new Clocks(await call("CatalogService/ListClockChanges", { cityId }));

/**
 * An instant as the API takes it.
 * @param {number} instant
 */
export const timestamp = (instant) => new Date(instant).toISOString();
