import { Problem } from "../core/api.js";

/** Browsers offer it only over https, and on this computer. */
export const canLocate = isSecureContext && "geolocation" in navigator;

/** @returns {Promise<Required<api.Location>>} */
export const locate = () =>
  new Promise((resolve, reject) => {
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude, longitude } }) => resolve({ latitude, longitude }),
      () => reject(new Problem("NO_POSITION")),
      { timeout: 15_000, maximumAge: 300_000 },
    );
  });
