import { drawing, ring } from "./icons.js";

const ball = ring(12, 12, 9);
/** @param {number} x @param {number} y */
const head = (x, y) => ring(x, y, 1.7);
const waves = "M3 19.5q2.25-2 4.5 0t4.5 0 4.5 0 4.5 0";

/**
 * By the code that a sport has on every server.
 * @type {Record<string, string>}
 */
const drawings = {
  badminton: "M9 16h6v2a3 3 0 0 1-6 0zM9 16 5 5l4.5-1.5L12 5l2.5-1.5L19 5l-4 11M11 16 9.5 4M13 16l1.5-12",
  baseball: `${ball}M6.5 5c3.5 4 3.5 10 0 14M17.5 5c-3.5 4-3.5 10 0 14M7.5 10h3M7.5 14h3M13.5 10h3M13.5 14h3`,
  basketball: `${ball}M3 12h18M12 3v18M5.6 5.6c3.5 3.5 3.5 9.3 0 12.8M18.4 5.6c-3.5 3.5-3.5 9.3 0 12.8`,
  beach_volleyball: `${ring(12, 5.5, 2.8)}M4 21V10M20 21V10M4 12h16M4 17h16M9.3 12v5M14.7 12v5`,
  boxing: "M8 17c-3-2-4.5-5-3.5-7 .8-1.4 2.5-1 3 .5V8c0-3 2-5 6-5s6 2 6 6c0 3-1 6-2.5 8zM8 17v4h9v-4M11 9.5h5",
  chess: `${ring(12, 6.5, 3)}M8.5 10.5h7M10.3 10.5c0 3-1 5.5-2.3 7M13.7 10.5c0 3 1 5.5 2.3 7M6 21v-3.5h12V21z`,
  climbing: `${head(9, 5.5)}M20 3l-1.5 6 2 5-1.5 7M16 4l-2 4.5-4 1.5-4.5-1M10 10l.5 5 4.5-1.5 1 4M10.5 15 9 21`,
  cricket: `M20.5 3.5 16 8M14.5 6.5l3 3L7 20l-3-3z${ring(18, 18, 2.3)}`,
  cycling: `${ring(5.5, 16, 3.7)}${ring(18.5, 16, 3.7)}M5.5 16 9 9.5l3 6.5 4.3-6.5H9M18.5 16l-3.2-9.5H18M7.5 7h3`,
  dancing: `${head(12.5, 4.5)}M5 5l3 4 4 .5 4 .5 3.5-3M12 9.5 11 15l-2 6M11 15l5 .5-1.5 4`,
  football: `${ball}M12 8l3.8 2.8-1.4 4.4H9.6l-1.4-4.4zM12 8V3M15.8 10.8l4.7-1.6M14.4 15.2l2.9 4M9.6 15.2l-2.9 4M8.2 10.8 3.5 9.2`,
  futsal: `M3 19V5h18v14M3 9.5h18M9 5v4.5M15 5v4.5${ring(12, 16.5, 3.2)}`,
  handball: `${head(13, 6)}${ring(5, 4.5, 2)}M6 8.5l2 2.5h4l6 1.5M12 11l-1 5 4.5 1v4M11 16l-5 4`,
  hiking: "M2.5 19.5 9.5 6l4.5 8.5M11.5 19.5l5-9 5 9zM2.5 19.5h9M7 11l2.5 1.5L12 11",
  ice_hockey: "M19 3l-7 14.5-1.5 1H4v-3h6L16 3M16 18h5v2.5h-5z",
  martial_arts: `${head(6, 6.5)}M4 13l4-2.5 4-2.5M8 10.5l3.5 3L21 7M11.5 13.5V21`,
  padel: `${ring(14, 9.5, 6.5)}M9.4 14.1 3.5 20.5M12 7.5h.1M16 7.5h.1M12 11.5h.1M16 11.5h.1`,
  pickleball: `${ball}${ring(12, 12, 0.6)}${ring(12, 7, 0.6)}${ring(12, 17, 0.6)}${ring(7, 12, 0.6)}${ring(17, 12, 0.6)}`,
  rowing: `${head(9, 5)}M2.5 15h19l-3 4h-13zM8 9l2 6M8 9l6 1.5M15.5 8 12 21.5`,
  rugby: "M4 20C2.5 10 10 2.5 20 4c1.5 10-6 17.5-16 16zM9 15l6-6M9.5 12l2.5 2.5M12 9.5l2.5 2.5",
  running: `${head(15.5, 4.5)}M6 10.5 9 8l4.5.5 2 3.5H19M13.5 8.5 11 14l4 2.5-1 4.5M11 14l-2 3.5H4.5`,
  skateboarding: `M2.5 9c1 2 2 3 4 3h11c2 0 3-1 4-3${ring(7.5, 16, 1.8)}${ring(16.5, 16, 1.8)}`,
  skating: "M5 4h6v5l7 2.5c1 .5 1.5 2 1.5 4H5zM8 15.5V20M16 15.5V20M3.5 20H19l2-1.5",
  skiing: `${head(17, 5.5)}M3 15l14 6 3.5-1M14 7.5 8.5 10l4 3-2.5 5M14 7.5l1 4.5 3.5 1M10 6 5 4`,
  squash: `M10 14C8 9 13 1.5 18 4s2 10-8 10l-6.5 6.5${ring(18, 19, 1.3)}`,
  swimming: `${head(17.5, 10)}${waves}M4 15l7-4.5M14 15 9.5 7.5 14 5`,
  table_tennis: `M7.5 14A6.5 6.5 0 1 1 10 16.5L6 20.5 3.5 18zM7 9l8 8${ring(20, 19.5, 1.3)}`,
  tennis: `${ball}M3.2 13.5c6 0 10.3-4.3 10.3-10.3M10.5 20.8c0-6 4.3-10.3 10.3-10.3`,
  ultimate: "M3 12a9 4.5 0 1 0 18 0 9 4.5 0 1 0-18 0M8 11.5a4 1.5 0 1 0 8 0 4 1.5 0 1 0-8 0M5 20h6M13 4h6",
  volleyball: `${ball}M12 12Q10.5 7 13.5 3.1M12 12q5.1 1.2 7 5.7M12 12q-3.6 3.8-8.5 3.2M11.6 7.3q5.4.5 9.3 4.2M16.3 14q-3.2 4.4-8.3 6M8.1 14.7Q5.9 9.8 7.1 4.5`,
  workout: "M8 12h8M5 7h3v10H5zM16 7h3v10h-3zM2.5 12H5M19 12h2.5",
  yoga: `${head(12, 5)}M12 9v6.5M4 14l4-1.5L10 9h4l2 3.5 4 1.5M12 15.5 5.5 19l9 1.5M12 15.5l6.5 3.5-9 1.5`,
};

/** For a sport that the operator added. */
const medal = `${ring(12, 15, 5.5)}M9 10.3 6 3h4l2 5 2-5h4l-3 7.3`;

/** @param {string} [code] */
export const sportIcon = (code = "") => drawing((Object.hasOwn(drawings, code) && drawings[code]) || medal);
