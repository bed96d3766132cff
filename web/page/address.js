// Writes the address no faster than browsers allow.
//
// WebKit throws once a page has made 100 calls to the history in 10 seconds, or in older versions
// 30 seconds, and a held arrow key makes more. So after a burst the calls are spaced out, and only
// the latest of the addresses that wait is written. That makes at most 90 calls in 30 seconds.

const BURST = 30;
const GAP_MS = 500;

/** How many calls may be made at once. One comes back after each gap. */
let allowance = BURST;
/** @type {{address: string, isStep: boolean} | null} */
let waiting = null;

function flush() {
  if (!waiting || allowance === 0) return;
  const { address, isStep } = waiting;
  waiting = null;
  if (allowance === BURST) setTimeout(refill, GAP_MS);
  allowance -= 1;
  try {
    history[isStep ? "pushState" : "replaceState"]({ isOwn: true }, "", address);
  } catch (error) {
    // A browser may also refuse a very long address. The page works without it.
    console.warn(error);
  }
}

function refill() {
  allowance += 1;
  if (allowance < BURST) setTimeout(refill, GAP_MS);
  flush();
}

/**
 * @param {string} address
 * @param {boolean} isStep Whether it is a new step in the history, or amends the present one.
 */
export function writeAddress(address, isStep) {
  waiting = { address, isStep: isStep || (waiting?.isStep ?? false) };
  flush();
}

/** The reader has gone to another step, which an address that still waits must not overwrite. */
export function dropWaitingAddress() {
  waiting = null;
}
