// Nobody can scroll a television. Its slides take turns, and long names make the type smaller
// until everything fits.

const SMALLEST = 0.6;
const STEP = 0.04;
const SLIDE_MS = 10000;

function fit() {
  const page = document.documentElement;
  for (let scale = 1; scale > SMALLEST; scale -= STEP) {
    page.style.setProperty("--fit", scale);
    if (page.scrollHeight <= innerHeight) return;
  }
}

// By the clock, so that news does not send it back to the first.
function turn() {
  const slides = [...document.querySelectorAll(".slide")];
  const due = slides[Math.floor(Date.now() / SLIDE_MS) % slides.length];
  for (const slide of slides) slide.classList.toggle("waiting", slide !== due);
  document.documentElement.classList.add("turning");
}

function show() {
  turn();
  fit();
}

for (const type of ["resize", "htmx:afterSwap"]) addEventListener(type, show);
setInterval(turn, SLIDE_MS / 10);
show();
