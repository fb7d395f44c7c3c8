// Nobody can scroll a television, so long names make the type smaller until everything fits.

const SMALLEST = 0.6;
const STEP = 0.04;

function fit() {
  const page = document.documentElement;
  for (let scale = 1; scale > SMALLEST; scale -= STEP) {
    page.style.setProperty("--fit", scale);
    if (page.scrollHeight <= innerHeight) return;
  }
}

for (const type of ["load", "resize", "htmx:afterSwap"]) addEventListener(type, fit);
